import { join, resolve } from "node:path";
import { importBeads } from "../beads/import.ts";
import { beadsHome } from "../beads/place.ts";
import type { Remark } from "../beads/plan.ts";
import { loadConfig } from "../config/load.ts";
import { type Pen, bullets, prose, titled } from "../terminal/parts.ts";
import { table } from "../terminal/table.ts";
import { oneLine } from "../text/plain.ts";
import { plural } from "../text/plural.ts";
import { type Flags, requireWorkspace } from "./context.ts";
import { invocationOf, tell } from "./tell.ts";

function remarkLines(title: string, remarks: Remark[], pen: Pen): string[] {
  const items = remarks.map(({ bead, reason }) => `${bead}: ${reason}`);
  return titled(title, bullets(items, pen), pen);
}

export async function run(flags: Flags & { dryRun?: boolean }, given: string | undefined): Promise<number> {
  const workspace = await requireWorkspace(flags);
  const { root } = workspace;
  const file = given === undefined ? join(beadsHome(root, loadConfig(root)), ".beads", "issues.jsonl") : resolve(given);
  const dryRun = flags.dryRun ?? false;
  const plan = await importBeads(workspace, file, { dryRun, now: Date.now() });
  return tell(
    flags,
    { file, dryRun, ...plan },
    ({ added, held, refused, notes, skipped, ...shown }, pen) => {
      const rows = added.map(({ id, bead = "", requires, description }) => [
        String(id),
        bead,
        oneLine(requires.join(", "), 30),
        oneLine(description.split("\n", 1).join(""), 200),
      ]);
      const head = ["Id", "Bead", "Requires", "Description"].map(pen.style.bold);
      return [
        [
          `${dryRun ? "Would add" : "Added"} ${plural(added.length, "spec entry", "spec entries")} from ${shown.file}`,
          ...prose(
            `Skipped: ${skipped.imported} imported before, ${skipped.closed} closed or deleted, ${skipped.notWork} not work.`,
            pen,
          ),
        ],
        rows.length > 0 ? [table([head, ...rows], pen.columns)] : [],
        remarkLines("Notes", notes, pen),
        remarkLines("Held back for a later import", held, pen),
        remarkLines("Refused: change these in Beads, and import again", refused, pen),
        rows.length > 0 && !dryRun ? [`Next: ${invocationOf(flags)} spec next`] : [],
      ];
    },
    plan.refused.length > 0 ? 1 : 0,
  );
}
