// The bots that a run involves, and their chats, each read just now through gbot.
import { explain, refuse } from "../errors.ts";
import { suggest } from "../files/problems.ts";
import { match } from "../model/binding.ts";
import { type Crew, type DeclaredBot, nameKey } from "../model/crew.ts";
import { type Event, isCard } from "../model/event.ts";
import { type Agent, bareName } from "../model/observation.ts";
import { oneLine, plain } from "../text/plain.ts";
import { readBindings } from "../workspace/bindings.ts";
import type { Session } from "../workspace/session.ts";
import { soundCrews } from "../workspace/site.ts";

export interface Member {
  id: string;
  /** Fit to show. */
  name: string;
  declared?: DeclaredBot;
}

export interface Crewroom {
  session: Session;
  crews: Crew[];
  members: Member[];
  /** The one hosted bot that an id, a declared name or a live name means. */
  find: (reference: string) => Member;
  /** Its thread with all that is retained of it, or why it could not be read. */
  read(id: string): Promise<Event[] | { error: string }>;
}

function finder(crews: Crew[], roster: Agent[], members: Member[]): Crewroom["find"] {
  const liveNames = new Map(roster.map((agent) => [agent.id, [agent.name, bareName(agent)].map(nameKey)]));
  return (reference) => {
    const key = nameKey(reference);
    const declared = crews.flatMap(({ bots }) => bots).find(({ name }) => nameKey(name) === key);
    if (declared?.local)
      throw refuse(
        `${declared.name} is a local member, which cannot see the hosted bots' computer`,
        [],
        "Name a hosted bot. A local member's work is checked by its run.",
      );
    const tests = [
      (member: Member) => member.id === reference,
      (member: Member) => declared !== undefined && member.declared === declared,
      ({ id }: Member) => key !== "" && liveNames.get(id)?.includes(key),
    ];
    const [only, ...others] = tests.map((test) => members.filter(test)).find(({ length }) => length > 0) ?? [];
    if (only && others.length === 0) return only;
    if (only)
      throw refuse(
        `the name "${reference}" is ambiguous`,
        [only, ...others].map(({ id }) => id),
        "Give one of these ids.",
      );
    if (declared)
      throw refuse(`${declared.name} is declared, but not on the account`, [], "Create it with `foreman sync apply`.");
    throw refuse(
      `there is no bot "${reference}" on the account`,
      [],
      suggest(
        reference,
        members.map(({ name }) => name),
        "See `foreman inspect`.",
      ),
    );
  };
}

export async function openCrewroom(session: Session): Promise<Crewroom> {
  const { workspace, config, account, source } = session;
  const { crews } = soundCrews(workspace.root, config);
  const roster = await account.roster();
  const declarations = new Map(
    [...match(crews, roster, readBindings(workspace.dataDir))].flatMap(([declared, [only, rival]]) =>
      only && !rival && "profile" in declared ? [[only.id, declared]] : [],
    ),
  );
  const members = roster
    .filter(({ kind }) => kind === "bot")
    .map((agent): Member => ({
      id: agent.id,
      name: oneLine(plain(declarations.get(agent.id)?.name ?? bareName(agent)), 200),
      declared: declarations.get(agent.id),
    }));
  return {
    session,
    crews,
    members,
    find: finder(crews, roster, members),
    async read(id) {
      if (!members.some((member) => member.id === id)) return { error: "it is not on the account" };
      const thread = await source.readThread(roster, id, () => account.thread(id)).catch(explain);
      if ("error" in thread) return { error: plain(thread.error) };
      return thread.problem ? { error: plain(thread.problem) } : thread.events;
    },
  };
}

/** The cards that a message from the person would close. */
export const openCards = (events: Event[]): Event[] =>
  events
    .slice(events.findLastIndex(({ by }) => by === "person") + 1)
    .filter((event) => isCard(event) && event.status === "open");

/** Why a message into this chat needs a person's approval. */
export const hazardsIn = (events: Event[], { name }: Member): string[] =>
  openCards(events)
    .filter(({ kind }) => kind === "approval")
    .map(
      ({ text }) =>
        `A message would close the approval card that is open in the chat of ${name}: “${oneLine(text, 200)}”`,
    );
