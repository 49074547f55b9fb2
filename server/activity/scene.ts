// The account as the indicators see it: for each bot, one timeline of all that it said and was told.
import { type Binding, type Declaration, hostedBots, match } from "../model/binding.ts";
import { groupBy } from "../model/collections.ts";
import { type Crew, type DeclaredBot, nameKey } from "../model/crew.ts";
import type { Event, Party } from "../model/event.ts";
import { type Agent, type Observation, type Thread, bareName, isOnThisMachine } from "../model/observation.ts";
import type { Records } from "../model/records.ts";
import { type Config, DEFAULT_THRESHOLDS, type IndicatorId, type Thresholds } from "../model/settings.ts";
import { oneLine, plain } from "../text/plain.ts";
import { type Audience, audiencesIn } from "./audience.ts";
import { directMessages } from "./direct.ts";
import { mentionReader } from "./mentions.ts";

export interface Scene {
  /** The shift. */
  from: number;
  now: number;
  config: Config;
  crews: Crew[];
  records: Records;
  /** The commands that it advises need --demo. */
  isDemo?: boolean;
  /** Null when it could not be read. */
  roster: Agent[] | null;
  /** The roster, and the sessions and members on this machine. */
  agents: Map<string, Agent>;
  threads: Map<string, Thread>;
  matches: Map<Declaration, Agent[]>;
  bots: Map<string, Bot>;
  /** For each message in a group. */
  audiences: Map<Event, Audience>;
  /** Each direct message, once. */
  direct: Event[];
}

export interface Bot {
  id: string;
  /** Fit to show. */
  name: string;
  agent: Agent;
  declared?: DeclaredBot;
  thresholds: Thresholds;
  ignore: Set<IndicatorId>;
  scene: Scene;
  thread: Thread;
  groups: Agent[];
  /** The moment that it is judged at: the scene's, or the last at which its thread was known. */
  now: number;
  /** Its own thread, its groups, and what passed between it and others elsewhere. Oldest first. */
  timeline: Event[];
  /** The part of the timeline that is its own doing. */
  activity: Event[];
}

const UNREAD: Thread = { events: [], readAt: null };
const MAX_NAME = 200;
const MAX_LISTED = 6;

export const hostedIn = ({ bots }: Scene): Bot[] => [...bots.values()].filter(({ agent }) => !isOnThisMachine(agent));

/** An agent's name, fit to show. */
export function nameOf(scene: Scene, party: Party | string | undefined): string {
  const { id, name } = typeof party === "string" ? { id: party, name: "" } : (party ?? { id: "", name: "" });
  const agent = scene.agents.get(id);
  return oneLine(plain((agent && bareName(agent)) || name || id || "a bot"), MAX_NAME);
}

/** A list of names, short enough to leave room for the rest of a sentence. */
export function namesOf(scene: Scene, ids: string[]): string {
  const names = ids.slice(0, MAX_LISTED).map((id) => oneLine(nameOf(scene, id), 60));
  return names.join(", ") + (ids.length > MAX_LISTED ? ` and ${ids.length - MAX_LISTED} more` : "");
}

/** Orders by time, without ever reordering one list. An entry with no time stays behind the one before it. */
function interleave(lists: Event[][]): Event[] {
  const filled = lists.filter((list) => list.length > 0);
  if (filled.length <= 1) return filled[0] ?? [];
  const keyed = filled.flatMap((list) => {
    let key = 0;
    return list.map((event) => ({ event, key: (key = Math.max(key, event.at ?? 0)) }));
  });
  return keyed.toSorted((a, b) => a.key - b.key).map(({ event }) => event);
}

function namesIn(scene: Scene): { name: string; id?: string }[] {
  const live = (scene.roster ?? []).flatMap((agent) =>
    [agent.name, bareName(agent)].map((name) => ({ name, id: agent.id })),
  );
  const taken = new Set(live.map(({ name }) => nameKey(name)));
  // Bots rename themselves, and earlier mentions use the earlier name.
  const former = new Map<string, string>();
  for (const { events } of scene.threads.values()) {
    for (const { author } of events)
      if (author?.name && scene.agents.has(author.id)) former.set(author.name, author.id);
  }
  const declared = scene.crews
    .flatMap((crew) => crew.bots)
    .map((bot) => ({ name: bot.name, id: scene.matches.get(bot)?.[0]?.id }));
  const others = [...[...former].map(([name, id]) => ({ name, id })), ...declared];
  return [...live, ...others.filter(({ name }) => !taken.has(nameKey(name)))];
}

/** What concerns a bot but lies in none of its own chats, by the bot's id. */
function elsewhere(scene: Scene, unpaired: Event[]): Map<string, { id: string; event: Event }[]> {
  const found = unpaired.map((event) => ({
    id: (event.thread === event.to?.id ? event.author : event.to)?.id ?? "",
    event,
  }));
  for (const [event, { named }] of scene.audiences) {
    const members = scene.agents.get(event.thread)?.members ?? [];
    for (const id of [...named.keys(), event.author?.id]) if (id && !members.includes(id)) found.push({ id, event });
  }
  return groupBy(
    found.toSorted((a, b) => (a.event.at ?? 0) - (b.event.at ?? 0)),
    ({ id }) => id,
  );
}

export function createScene(
  observation: Observation,
  {
    config,
    crews,
    records,
    bindings,
    from,
    now,
    isDemo,
  }: Pick<Scene, "config" | "crews" | "records" | "from" | "now" | "isDemo"> & { bindings: Binding[] },
): Scene {
  const { roster, sessions = [] } = observation;
  const agents = new Map([...(roster ?? []), ...sessions.map(({ agent }) => agent)].map((agent) => [agent.id, agent]));
  const threads = new Map([
    ...observation.threads,
    ...sessions.map(({ agent, thread }) => [agent.id, thread] as const),
  ]);
  const groups = roster?.filter((agent) => agent.kind === "group") ?? [];
  const matches = match(crews, roster ?? [], bindings);
  const { all: direct, unpaired } = directMessages(threads.values());
  const scene: Scene = {
    from,
    now,
    config,
    crews,
    records,
    isDemo,
    roster,
    agents,
    threads,
    matches,
    direct,
    bots: new Map(),
    audiences: new Map(),
  };

  if (groups.length > 0) {
    const readMentions = mentionReader(namesIn(scene));
    const eventsOf = (group: Agent) => threads.get(group.id)?.events ?? [];
    scene.audiences = new Map(
      groups.flatMap((group) => [...audiencesIn(group, eventsOf(group), agents, readMentions)]),
    );
  }

  const outside = elsewhere(scene, unpaired);
  const memberships = groupBy(
    groups.flatMap((group) => [...new Set(group.members)].map((id) => ({ id, group }))),
    ({ id }) => id,
  );
  const declarations = new Map(
    hostedBots(crews).flatMap((bot) => {
      const [only, second] = matches.get(bot) ?? [];
      return only && !second ? [[only.id, bot] as const] : [];
    }),
  );
  const members = new Map(crews.flatMap(({ bots }) => bots).flatMap((bot) => (bot.local ? [[bot.name, bot]] : [])));
  const tunings = new Map(Object.entries(config.bots).map(([name, tuning]) => [nameKey(name), tuning]));
  const shared = Object.fromEntries(
    Object.keys(DEFAULT_THRESHOLDS).map((key) => [key, config[key as keyof Thresholds]]),
  ) as Thresholds;

  for (const agent of agents.values()) {
    if (agent.kind !== "bot") continue;
    const { id } = agent;
    const thread = threads.get(id) ?? UNREAD;
    const own = memberships.get(id)?.map(({ group }) => group) ?? [];
    const timeline = interleave([
      thread.events,
      ...own.map((group) => threads.get(group.id)?.events ?? []),
      outside.get(id)?.map(({ event }) => event) ?? [],
    ]);
    const { member } = agent;
    const declared = member ? members.get(member.name) : declarations.get(id);
    const tuning = tunings.get(nameKey(member?.id ?? id)) ?? tunings.get(nameKey(member?.name ?? bareName(agent)));
    scene.bots.set(id, {
      id,
      name: nameOf(scene, id),
      agent,
      declared,
      thresholds: { ...shared, ...tuning?.thresholds, ...declared?.thresholds },
      ignore: new Set([...config.ignore, ...(tuning?.ignore ?? []), ...(declared?.ignore ?? [])]),
      scene,
      thread,
      groups: own,
      now: Math.min(now, thread.asOf ?? now),
      timeline,
      activity: timeline.filter((event) => event.author?.id === id),
    });
  }
  return scene;
}
