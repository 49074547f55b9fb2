// What has to be done before a bead, by Beads' own rules for ready work and for closing an epic. Pure.
import { ForemanError } from "../errors.ts";
import { groupBy } from "../model/collections.ts";
import type { Bead } from "./file.ts";
import { type Standing, shown } from "./standing.ts";

const MAX_ANCESTORS = 100;

export interface Need {
  bead: string;
  /** Reads as "A `how` B". */
  how: string;
  /** Any one of several would do, which a spec entry cannot say. */
  anyOf?: boolean;
}

const linksOf = (bead: Bead | undefined, ...types: string[]) =>
  (bead?.dependencies ?? []).filter(({ type }) => types.includes(type));

const takesAny = (metadata: unknown) =>
  /"gate"\s*:\s*"any-children"/.test(typeof metadata === "string" ? metadata : JSON.stringify(metadata ?? null));

/** Gives each bead's needs. None is settled, though one may be missing from the file. */
export function needsIn(beads: Map<string, Bead>, standing: (id: string) => Standing | undefined) {
  const parentsOf = (id: string) => linksOf(beads.get(id), "parent-child").map((link) => link.depends_on_id);
  const families = groupBy(
    [...beads.keys()].flatMap((child) => parentsOf(child).map((parent) => ({ child, parent }))),
    ({ parent }) => parent,
  );
  const childrenOf = (id: string) => (families.get(id) ?? []).map(({ child }) => child);
  const isLive = (id: string) => standing(id)?.is !== "settled";
  const workUnder = (id: string) => childrenOf(id).filter((child) => isLive(child) && standing(child)?.is !== "other");

  function ancestorsOf(id: string): Set<string> {
    const ancestors = new Set(parentsOf(id).filter(isLive));
    for (const each of ancestors) {
      for (const parent of parentsOf(each).filter(isLive)) ancestors.add(parent);
      if (ancestors.size > MAX_ANCESTORS)
        throw new ForemanError(`${shown(id)} lies under more than ${MAX_ANCESTORS} beads`, "Nest them less deeply.");
    }
    return ancestors;
  }

  function blockersOf(id: string): Need[] {
    const direct = linksOf(beads.get(id), "blocks", "conditional-blocks").map((link) => link.depends_on_id);
    const gated = linksOf(beads.get(id), "waits-for").flatMap(({ depends_on_id: spawner, metadata }): Need[] => {
      const [work, any] = [workUnder(spawner).filter((child) => child !== id), takesAny(metadata)];
      if (any && childrenOf(spawner).some((child) => beads.get(child)?.status === "closed")) return [];
      return work.map((bead) => ({ bead, how: "waits for", anyOf: any && work.length > 1 }));
    });
    return [...direct.filter(isLive).map((bead) => ({ bead, how: "is blocked by" })), ...gated];
  }

  const handedDown = new Map<string, Need[]>();
  /** Epics are often marked as blocked by their own children, which those do not inherit. */
  function inheritedFrom(ancestor: string): Need[] {
    const needs =
      handedDown.get(ancestor) ??
      blockersOf(ancestor)
        .filter(({ bead }) => !ancestorsOf(bead).has(ancestor))
        .map((need) => ({ ...need, how: `lies under ${shown(ancestor)}, which ${need.how}` }));
    handedDown.set(ancestor, needs);
    return needs;
  }

  return (id: string): Need[] => [
    ...blockersOf(id),
    ...workUnder(id).map((bead) => ({ bead, how: "is the parent of" })),
    ...[...ancestorsOf(id)].flatMap(inheritedFrom),
  ];
}
