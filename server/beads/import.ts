import { type SpecPaths, specText } from "../spec/file.ts";
import { withSpec } from "../spec/store.ts";
import { readBeads } from "./file.ts";
import { type ImportPlan, planImport } from "./plan.ts";

/** All of the new entries land, in one append and one write, or none does. */
export function importBeads(
  paths: SpecPaths,
  file: string,
  { dryRun, now }: { dryRun: boolean; now: number },
): Promise<ImportPlan> {
  const beads = readBeads(file);
  return withSpec(paths, async ({ entries, record }) => {
    const plan = planImport(beads, entries, now);
    // A dry run meets the limit on the file's size too.
    if (dryRun) specText([...entries, ...plan.added]);
    else if (plan.added.length > 0) await record("spec-added", ...plan.added);
    return plan;
  });
}
