// Declared against live, from whatever source there is. Pure.
import { type Binding, type Declaration, kindOf } from "../model/binding.ts";
import { groupBy } from "../model/collections.ts";
import { type Crew, type DeclaredBot, nameKey } from "../model/crew.ts";
import { type Agent, bareName } from "../model/observation.ts";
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
}

export interface Inspected {
  kind: Agent["kind"];
  name: string;
  id: string | null;
  crew: string | null;
  /** `orphaned`: foreman manages it, but it is no longer declared. `unmanaged`: it never was. */
  status: "in-sync" | "drifted" | "missing" | "ambiguous" | "orphaned" | "unmanaged" | "local" | "unknown";
  bound: boolean;
  /** The fields that differ. */
  drift: string[];
  provenance: Provenance | null;
}

export interface Inspection {
  bots: Inspected[];
  groups: Inspected[];
  /** gbot matches a reference against names and titles, across bots and groups, so any of these may be taken for another. */
  collisions: { name: string; agents: { id: string; kind: Agent["kind"]; name: string }[] }[];
  slots: {
    account: { used: number | null; cap: number | null };
    groups: { name: string; declared: number | null; live: number | null; cap: number }[];
  };
}

export interface InspectInputs {
  crews: Crew[];
  /** Null when it could not be read. */
  roster: Agent[] | null;
  bindings: Binding[];
  accountCap?: number;
  provenanceOf(declared: Declaration): Provenance;
}

function collisionsIn(roster: Agent[]): Inspection["collisions"] {
  const labels = roster.flatMap((agent) => {
    const own = new Map(
      [agent.profile.title, bareName(agent)].flatMap((label) => (label?.trim() ? [[nameKey(label), label]] : [])),
    );
    return [...own].map(([key, label]) => ({ key, label, agent }));
  });
  return [...groupBy(labels, ({ key }) => key).values()]
    .filter((shared) => shared.length > 1 && shared.some(({ key, agent }) => nameKey(bareName(agent)) === key))
    .map((shared) => ({
      name: shared[0]?.label ?? "",
      agents: shared.map(({ agent }) => ({ id: agent.id, kind: agent.kind, name: bareName(agent) })),
    }));
}

export function inspect(inputs: InspectInputs): Inspection {
  const { crews, roster, bindings, accountCap } = inputs;
  const { matches, changes } = plan({ crews, roster: roster ?? [], bindings, prune: false });
  const updates = new Map(changes.map((change) => [change.id, change]));
  const bound = new Set(bindings.map(({ id }) => id));

  function declaredRow(declared: Declaration, [live, rival]: Agent[]): Inspected {
    const id = live && !rival ? live.id : null;
    const update = id ? updates.get(id) : undefined;
    const drift = [...(update?.fields.map(({ field }) => field) ?? []), ...(update?.members ? ["members"] : [])];
    const seen = rival ? "ambiguous" : !live ? "missing" : update ? "drifted" : "in-sync";
    const status = (declared as DeclaredBot).local ? "local" : roster ? seen : "unknown";
    const { name, crew } = declared;
    return {
      kind: kindOf(declared),
      name,
      id,
      crew,
      status,
      bound: bound.has(id ?? ""),
      drift,
      provenance: inputs.provenanceOf(declared),
    };
  }

  const claimed = new Set([...matches.values()].flat());
  const undeclared = (roster ?? []).filter((agent) => !claimed.has(agent));
  const rows: Inspected[] = [
    ...crews
      .flatMap(({ bots, groups }) => [...bots, ...groups])
      .map((declared) => declaredRow(declared, matches.get(declared) ?? [])),
    ...undeclared.map((agent): Inspected => {
      const { kind, id } = agent;
      return {
        kind,
        name: bareName(agent),
        id,
        crew: null,
        status: bound.has(id) ? "orphaned" : "unmanaged",
        bound: bound.has(id),
        drift: [],
        provenance: null,
      };
    }),
  ];
  const slot = (name: string, declared: number | null, live: Agent | undefined) => ({
    name,
    declared,
    live: live?.members.length ?? null,
    cap: GROUP_SIZE.max,
  });
  return {
    bots: rows.filter(({ kind }) => kind === "bot"),
    groups: rows.filter(({ kind }) => kind === "group"),
    collisions: collisionsIn(roster ?? []),
    slots: {
      account: { used: roster?.length ?? null, cap: accountCap ?? null },
      groups: [
        ...crews
          .flatMap(({ groups }) => groups)
          .map((group) => slot(group.name, group.members.length, matches.get(group)?.[0])),
        ...undeclared.filter(({ kind }) => kind === "group").map((group) => slot(bareName(group), null, group)),
      ],
    },
  };
}
