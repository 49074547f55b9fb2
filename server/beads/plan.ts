// The entries that an import would add, and what it would leave out. Pure.
import { ForemanError } from "../errors.ts";
import { type SpecEntry, newEntry, nextId } from "../spec/entry.ts";
import { askedBy } from "./asked.ts";
import type { Bead } from "./file.ts";
import { needsIn } from "./needs.ts";
import { inOrder } from "./order.ts";
import { shown, standingOf } from "./standing.ts";

const MAX_NEW = 10_000;
const DEFAULT_PRIORITY = 2;

export interface Remark {
  bead: string;
  reason: string;
}

export interface ImportPlan {
  added: SpecEntry[];
  /** Open work that is not ready to be an entry, or needs such work. A later import may take it. */
  held: Remark[];
  /** Open work whose own text cannot be an entry. */
  refused: Remark[];
  notes: Remark[];
  /** The beads that need nothing done. */
  skipped: { imported: number; closed: number; notWork: number };
}

export function planImport(beads: Map<string, Bead>, entries: SpecEntry[], now: number): ImportPlan {
  const skipped = { imported: 0, closed: 0, notWork: 0 };
  const plan: ImportPlan = { added: [], held: [], refused: [], notes: [], skipped };
  // A successor carries the bead, and comes later.
  const entryOf = new Map(entries.toSorted((a, b) => a.id - b.id).map(({ bead, id }) => [bead, id]));
  const standings = new Map([...beads].map(([id, bead]) => [id, standingOf(bead, now)]));

  const open: string[] = [];
  for (const [id, standing] of standings) {
    if (entryOf.has(id)) skipped.imported += 1;
    else if (standing.is === "open") open.push(id);
    else if (standing.is === "parked") plan.held.push({ bead: shown(id), reason: `it ${standing.why}` });
    else if (standing.is === "other" || beads.get(id)?.status === "pinned") skipped.notWork += 1;
    else skipped.closed += 1;
  }
  if (open.length > MAX_NEW)
    throw new ForemanError(`${open.length} beads are open, and an import takes ${MAX_NEW}`, "Import a part of them.");

  const priorityOf = (id: string) => beads.get(id)?.priority ?? DEFAULT_PRIORITY;
  const urgentFirst = open.toSorted((a, b) => priorityOf(a) - priorityOf(b));
  const first = nextId(entries);
  const needsOf = needsIn(beads, (id) => standings.get(id));
  for (const [id, needs] of inOrder(urgentFirst, needsOf)) {
    const remark = (reason: string) => ({ bead: shown(id), reason });
    const bead = beads.get(id);
    const unmet = needs.filter((need) => !entryOf.has(need.bead));
    // Without its prerequisite it would be pinned for good as ready, which it is not.
    const absent = unmet.find((need) => beads.has(need.bead));
    if (absent) {
      const standing = standings.get(absent.bead);
      const why = standing && "why" in standing ? standing.why : "is left out";
      plan.held.push(remark(`it ${absent.how} ${shown(absent.bead)}, which ${why}`));
    } else if (needs.some(({ anyOf }) => anyOf)) plan.held.push(remark("it waits for any one of several beads"));
    else if (bead) {
      try {
        const { asked, clipped } = askedBy(bead);
        const requires = [...new Set(needs.flatMap((need) => entryOf.get(need.bead) ?? []))].toSorted((a, b) => a - b);
        const entry = newEntry(first + plan.added.length, { ...asked, requires });
        plan.added.push(entry);
        entryOf.set(id, entry.id);
        if (clipped) plan.notes.push(remark("its description is cut short; its steps are whole"));
        for (const { how, bead: other } of unmet)
          plan.notes.push(remark(`it ${how} "${shown(other)}", which is not in the file and so is no prerequisite`));
      } catch (error) {
        if (!(error instanceof ForemanError)) throw error;
        plan.refused.push(remark(error.message.replace(/^REFUSED: /, "")));
      }
    }
  }
  return plan;
}
