// Who each message in a group is meant for.
import { nameKey } from "../model/crew.ts";
import { type Event, isCard, isMessage } from "../model/event.ts";
import { type Agent, bareName } from "../model/observation.ts";
import { MINUTE } from "../model/time.ts";
import { findAsk, isPass } from "../wording/index.ts";
import type { Mention, Mentions } from "./mentions.ts";

export interface Audience extends Mentions {
  /** The bots that it names, by id, each with the mention if it was one. */
  named: Map<string, Mention | undefined>;
  /** It is for the whole group, and any one member may take it up. */
  everyone: boolean;
  /** Mentions of bots that are not on the account. */
  strays: Mention[];
  /** Another bot's post, which this one follows closely without naming anyone. */
  replyTo?: Event;
}

const REPLY_WITHIN = 5 * MINUTE;
const NAME_AND_COMMA = /^([^\n,:]{1,60})[,:]\s/;

function follows(earlier: Event | undefined, event: Event): boolean {
  return earlier?.by === "bot" && earlier.at !== null && event.at !== null && event.at - earlier.at <= REPLY_WITHIN;
}

export function audiencesIn(
  group: Agent,
  events: Event[],
  agents: Map<string, Agent>,
  readMentions: (text: string) => Mentions,
): Map<Event, Audience> {
  const members = new Map(
    group.members.flatMap((id) => agents.get(id) ?? []).map((bot) => [nameKey(bareName(bot)), bot.id]),
  );
  const audiences = new Map<Event, Audience>();
  let previous: Event | undefined;
  let previousSpeaker: Event | undefined;

  for (const event of events) {
    if (event.by !== "person" && !isMessage(event)) continue;
    if (previous?.author?.id !== event.author?.id) previousSpeaker = previous;
    const { mentions, body } = readMentions(event.kind === "text" ? event.text : "");
    const named: Audience["named"] = new Map();
    for (const mention of mentions) {
      const bots = mention.ids.filter((id) => agents.get(id)?.kind === "bot" && id !== event.author?.id);
      // Of two bots with one name, the one in this group is meant.
      const present = bots.filter((id) => group.members.includes(id));
      for (const id of present.length > 0 ? present : bots) if (!named.get(id)?.addressed) named.set(id, mention);
    }
    const called = members.get(nameKey(NAME_AND_COMMA.exec(event.text)?.[1] ?? ""));
    if (called && called !== event.author?.id && !named.has(called)) named.set(called, undefined);

    const strays = mentions.filter(({ ids, everyone }) => ids.length === 0 && !everyone);
    const open = [...named.values(), ...strays].every((mention) => mention?.subject);
    const asker = event.by === "person" && open && previous?.author && (isCard(previous) || findAsk(previous.text));
    if (asker && previous?.author) named.set(previous.author.id, undefined);
    const everyone = mentions.some((mention) => mention.everyone) || (event.by === "person" && open && !asker);
    const replyTo = event.by === "bot" && open && follows(previousSpeaker, event) ? previousSpeaker : undefined;
    audiences.set(event, { mentions, body, named, everyone, strays, replyTo });
    if (event.by === "person" || !isPass(event.text)) previous = event;
  }
  return audiences;
}
