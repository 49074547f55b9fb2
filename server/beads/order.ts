// Prerequisites before what depends on them. Pure, and without recursion, since a chain may be as long as the file.
import { ForemanError, refuse } from "../errors.ts";
import type { Need } from "./needs.ts";
import { shown } from "./standing.ts";

const MAX_NEEDS = 500_000;
const MAX_SHOWN = 20;

interface Visit {
  id: string;
  needs: Need[];
  next: number;
}

function cycleError(cycle: Visit[]): ForemanError {
  const links = cycle.slice(0, MAX_SHOWN).map(({ id, needs, next }) => {
    const { how = "", bead = "" } = needs[next - 1] ?? {};
    return `${shown(id)} ${how} ${shown(bead)}`;
  });
  return refuse(
    "these beads form a cycle, so none of them can come first",
    cycle.length > MAX_SHOWN ? [...links, `and ${cycle.length - MAX_SHOWN} more`] : links,
    "Nothing was imported. Take one link out with `bd dep remove` or `br dep remove`, and export again.",
  );
}

/** Each of `ids` with its needs: in the order given, but after those of them that it needs. */
export function inOrder(ids: string[], needsOf: (id: string) => Need[]): Map<string, Need[]> {
  const unseen = new Set(ids);
  const ordered = new Map<string, Need[]>();
  const path: Visit[] = [];
  const onPath = new Map<string, number>();
  let count = 0;

  function enter(id: string): void {
    const start = onPath.get(id);
    if (start !== undefined) throw cycleError(path.slice(start));
    if (!unseen.delete(id)) return;
    const needs = needsOf(id);
    count += needs.length;
    if (count > MAX_NEEDS)
      throw new ForemanError(`the open beads have over ${MAX_NEEDS} prerequisites in all`, "Import a part of them.");
    onPath.set(id, path.push({ id, needs, next: 0 }) - 1);
  }

  for (const id of ids) {
    enter(id);
    for (let visit = path.at(-1); visit; visit = path.at(-1)) {
      const need = visit.needs[visit.next++];
      if (need) enter(need.bead);
      else {
        ordered.set(visit.id, visit.needs);
        onPath.delete(visit.id);
        path.pop();
      }
    }
  }
  return ordered;
}
