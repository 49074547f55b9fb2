// What it takes to make the account equal to the crews. Pure.
import { type Binding, type Declaration, kindOf, match, placeOf, withBindings } from "../model/binding.ts";
import { groupBy } from "../model/collections.ts";
import { type Crew, type DeclaredGroup, nameKey } from "../model/crew.ts";
import { type Agent, bareName } from "../model/observation.ts";
import { type Difference, declaredProfile, differences, setOf } from "./difference.ts";

export interface Change {
  action: "create" | "update" | "delete";
  kind: Agent["kind"];
  name: string;
  /** Unset for what does not exist yet. */
  id?: string;
  /** Where it is declared. */
  place?: string;
  fields: Difference[];
  /** A group's members by name, when they change. */
  members?: { add: string[]; remove: string[]; all: string[] };
  /** For a group that is deleted early: the declared group that takes its member set. */
  makesWayFor?: string;
}

export interface Plan {
  /** In the order that they are applied. */
  changes: Change[];
  /** Live bots and groups that foreman takes over by their name. From then on, --prune may delete them. */
  adoptions: Binding[];
  /** Bound, but no longer declared, and left alone because there is no --prune. */
  orphans: Binding[];
  /** The bindings that hold once the plan is approved, before any write. One that is not listed is kept: the list may be short. */
  bindings: Binding[];
  matches: Map<Declaration, Agent[]>;
}

export interface PlanInputs {
  crews: Crew[];
  roster: Agent[];
  bindings: Binding[];
  prune: boolean;
}

/** Bots exist before groups name them. A group gives up its member set before another is made of it. Deletes come last. */
const ORDER = ["create bot", "update bot", "update group", "create group", "delete group", "delete bot"];

function byOrder(a: Change, b: Change): number {
  const step = ({ action, kind }: Change) => ORDER.indexOf(`${action} ${kind}`);
  const [first, second] = [`${nameKey(a.name)} ${a.id}`, `${nameKey(b.name)} ${b.id}`];
  return step(a) - step(b) || Number(first > second) - Number(first < second);
}

/** The id of each declared bot that exists, by its declared name. */
export function idsByName(matches: Plan["matches"]): Map<string, string> {
  return new Map(
    [...matches].flatMap(([declared, [live]]) =>
      live && kindOf(declared) === "bot" ? [[declared.name, live.id]] : [],
    ),
  );
}

/** A declared group's member set, to compare with a live one's. */
export const declaredSet = (members: string[], ids: Map<string, string>): string =>
  setOf(members.map((name) => ids.get(name) ?? `new ${name}`));

/** The account keeps one group for each member set, so a group to delete goes just before the change that needs its set. */
function makingWay(changes: Change[], agents: Map<string, Agent>, ids: Map<string, string>): Change[] {
  const doomed = groupBy(
    changes.filter(({ action, kind }) => action === "delete" && kind === "group"),
    ({ id = "" }) => setOf(agents.get(id)?.members ?? []),
  );
  const inWayOf = ({ members }: Change) => (members && doomed.get(declaredSet(members.all, ids))) ?? [];
  const early = new Set(changes.flatMap(inWayOf));
  return changes
    .filter((change) => !early.has(change))
    .flatMap((change) => [...inWayOf(change).map((blocker) => ({ ...blocker, makesWayFor: change.name })), change]);
}

export function plan({ crews, roster, bindings, prune }: PlanInputs): Plan {
  const matches = match(crews, roster, bindings);
  const agents = new Map(roster.map((agent) => [agent.id, agent]));
  const ids = idsByName(matches);

  function membersOf({ members }: DeclaredGroup, live: Agent | undefined): Change["members"] {
    const present = new Set(live?.members);
    const wanted = new Set(members.map((name) => ids.get(name)));
    const add = members.filter((name) => !present.has(ids.get(name) ?? ""));
    const remove = [...present]
      .filter((id) => !wanted.has(id))
      .map((id) => nameById(id))
      .toSorted();
    return add.length + remove.length > 0 ? { add, remove, all: members } : undefined;
  }

  function nameById(id: string): string {
    const agent = agents.get(id);
    return agent ? bareName(agent) : id;
  }

  const changes: Change[] = [];
  const declaredBindings: Binding[] = [];
  for (const [declared, [live, rival]] of matches) {
    if (rival) continue; // refused as ambiguous
    const { name } = declared;
    const kind = kindOf(declared);
    const fields = differences(name, declaredProfile(declared), live);
    const members = "members" in declared ? membersOf(declared, live) : undefined;
    if (live) declaredBindings.push({ kind, name, id: live.id });
    if (!live || fields.length > 0 || members) {
      changes.push({
        action: live ? "update" : "create",
        kind,
        name,
        id: live?.id,
        place: placeOf(declared),
        fields,
        members,
      });
    }
  }

  const claimed = new Set([...matches.values()].flat().map(({ id }) => id));
  const boundIds = new Set(bindings.map(({ id }) => id));
  const undeclared = bindings.filter(({ kind, id }) => agents.get(id)?.kind === kind && !claimed.has(id));
  const orphans = [...new Map(undeclared.map((binding) => [binding.id, binding])).values()];
  if (prune)
    changes.push(
      ...orphans.map(({ kind, id }): Change => ({ action: "delete", kind, name: nameById(id), id, fields: [] })),
    );

  return {
    changes: makingWay(changes.toSorted(byOrder), agents, ids),
    adoptions: declaredBindings.filter(({ id }) => !boundIds.has(id)),
    orphans: prune ? [] : orphans,
    bindings: withBindings(bindings, declaredBindings),
    matches,
  };
}
