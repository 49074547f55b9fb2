// Declared against live, from whatever source there is. Pure.
import { type Binding, type Declaration, keyOf, keysOf, kindOf } from "../model/binding.ts";
import { groupBy } from "../model/collections.ts";
import { type Declared, nameKey } from "../model/crew.ts";
import { type Agent, bareName } from "../model/observation.ts";
import { declaredProfile, unlistedFields } from "./difference.ts";
import { plan } from "./plan.ts";
import { GROUP_SIZE } from "./refusals.ts";

export interface Provenance {
  file: string;
  line: number;
  instructionsFile?: string;
  /** The last commit that touched its files. */
  commit: string | null;
  /** Null where there is no repository, or git could not tell. */
  uncommitted: boolean | null;
  /** The pack that deployed its crew file, and whether that file or its instructions were edited since. */
  pack: { name: string; pin: string; edited: boolean } | null;
}

interface Named {
  kind: Agent["kind"];
  name: string;
  /** Null unless it is one bot or group on the account. */
  id: string | null;
}

export interface Inspected extends Named {
  crew: string | null;
  /** `orphaned`: foreman manages it, but it is no longer declared. `unmanaged`: it never was. */
  status: "in-sync" | "drifted" | "missing" | "ambiguous" | "orphaned" | "unmanaged" | "local" | "unknown";
  bound: boolean;
  /** The fields that differ. */
  drift: string[];
  /** Declared fields that the source does not give. */
  unchecked: string[];
  provenance: Provenance | null;
}

export interface GroupSlots {
  name: string;
  /** Null when it is not declared. */
  declared: number | null;
  /** Null when it is not on the account, or that is not known. */
  live: number | null;
  cap: number;
}

export interface Inspection {
  bots: Inspected[];
  groups: Inspected[];
  /** gbot matches a reference against names and titles, across bots and groups, so any of these may be taken for another. */
  collisions: { name: string; agents: Named[] }[];
  slots: { account: { used: number | null; cap: number | null }; groups: GroupSlots[] };
}

export interface InspectInputs {
  declared: Declared;
  /** Null when it could not be read. */
  roster: Agent[] | null;
  /** What a stale roster lacks may have been made since. */
  stale: boolean;
  bindings: Binding[];
  accountCap?: number;
  provenanceOf: (declared: Declaration) => Provenance;
}

/** A title that several share is no collision unless it is also a name. */
function collisionsAmong(all: (Named & { title?: string })[]): Inspection["collisions"] {
  const labels = all.flatMap(({ title = "", ...agent }) =>
    [...new Set([agent.name, title].map(nameKey))].filter(Boolean).map((key) => ({ key, agent })),
  );
  return [...groupBy(labels, ({ key }) => key)].flatMap(([key, shared]) => {
    const agents = shared.map(({ agent }) => agent);
    const named = agents.find(({ name }) => nameKey(name) === key);
    return named && agents.length > 1 ? { name: named.name, agents } : [];
  });
}

const liveName = (agent: Agent): Named => ({ kind: agent.kind, name: bareName(agent), id: agent.id });

export function inspect(inputs: InspectInputs): Inspection {
  const { roster, stale, bindings, accountCap, provenanceOf } = inputs;
  const { crews, problems } = inputs.declared;
  const agents = roster ?? [];
  const { matches, changes } = plan({ crews, roster: agents, bindings, prune: false });
  const updates = new Map(changes.map((change) => [change.id, change]));
  const boundIds = new Set(bindings.map(({ id }) => id));
  const boundKeys = new Set(bindings.map(({ kind, name }) => keyOf(kind, name)));
  // A crew file with an error gives no crew, so whatever it declares would look undeclared.
  const allRead = problems.every(({ severity }) => severity !== "error");

  function statusOf(found: Agent[] | undefined): Inspected["status"] {
    if (!found) return "local";
    const [live, rival] = found;
    if (!live) return roster && !stale ? "missing" : "unknown";
    if (rival) return "ambiguous";
    return updates.has(live.id) ? "drifted" : "in-sync";
  }

  function declaredRow(declared: Declaration): Inspected {
    const found = matches.get(declared);
    const live = found?.length === 1 ? found[0] : undefined;
    const update = live && updates.get(live.id);
    return {
      kind: kindOf(declared),
      name: declared.name,
      id: live?.id ?? null,
      crew: declared.crew,
      status: statusOf(found),
      bound: live ? boundIds.has(live.id) : keysOf(declared).some((key) => boundKeys.has(key)),
      drift: [...(update?.fields.map(({ field }) => field) ?? []), ...(update?.members ? ["members"] : [])],
      unchecked: live ? unlistedFields(declaredProfile(declared), live) : [],
      provenance: provenanceOf(declared),
    };
  }

  function undeclaredRow(agent: Agent): Inspected {
    const bound = boundIds.has(agent.id);
    const status = !allRead ? "unknown" : bound ? "orphaned" : "unmanaged";
    return { ...liveName(agent), crew: null, status, bound, drift: [], unchecked: [], provenance: null };
  }

  function slotsOf(name: string, declared: string[] | undefined, [live, rival]: Agent[] = []): GroupSlots {
    const size = live && !rival ? live.members.length : null;
    return { name, declared: declared?.length ?? null, live: size, cap: GROUP_SIZE.max };
  }

  const claimed = new Set([...matches.values()].flat());
  const undeclared = agents.filter((agent) => !claimed.has(agent));
  const absent = [...matches].flatMap(([declared, found]) => (found.length === 0 ? declared : []));
  const bots = crews.flatMap((crew) => crew.bots);
  const groups = crews.flatMap((crew) => crew.groups);
  const strays = (kind: Agent["kind"]) => undeclared.filter((agent) => agent.kind === kind);
  return {
    bots: [...bots.map(declaredRow), ...strays("bot").map(undeclaredRow)],
    groups: [...groups.map(declaredRow), ...strays("group").map(undeclaredRow)],
    collisions: collisionsAmong([
      ...agents.map((agent) => ({ ...liveName(agent), title: agent.profile.title })),
      ...absent.map((each) => ({ kind: kindOf(each), name: each.name, id: null, title: declaredProfile(each).title })),
    ]),
    slots: {
      account: { used: roster?.length ?? null, cap: accountCap ?? null },
      groups: [
        ...groups.map((group) => slotsOf(group.name, group.members, matches.get(group))),
        ...strays("group").map((group) => slotsOf(bareName(group), undefined, [group])),
      ],
    },
  };
}
