// What can be done to the spec. An entry passes only on a checker's verdict.
import { refuse } from "../errors.ts";
import { type Run, runsIn } from "../folds/runs.ts";
import { RUN_ROWS } from "../ledger/kinds.ts";
import { Ledger } from "../ledger/ledger.ts";
import { iso } from "../model/time.ts";
import { type Asked, OPEN, type Result, type SpecEntry, askedOf, newEntry, nextId, resultOf } from "./entry.ts";
import type { SpecPaths } from "./file.ts";
import { type SpecView, entryIn, leadsTo } from "./list.ts";
import { type OpenSpec, withSpec } from "./store.ts";

const withResult = (entry: SpecEntry, result: Result): SpecEntry => ({
  id: entry.id,
  ...askedOf(entry),
  pin: entry.pin,
  ...result,
});

export function assertCurrent({ id, supersededBy }: SpecView): void {
  if (supersededBy)
    throw refuse(`spec entry ${id} is superseded by entry ${supersededBy}`, [], `Use entry ${supersededBy}.`);
}

async function append({ entries, list, record }: OpenSpec, asked: Asked): Promise<SpecView> {
  for (const required of asked.requires) entryIn(list, required);
  const id = nextId(entries);
  return entryIn(await record("spec-added", newEntry(id, asked)), id);
}

export const add = (paths: SpecPaths, asked: Asked): Promise<SpecView> =>
  withSpec(paths, (spec) => append(spec, asked));

/** The old entry stays as it was. The new one starts open, and takes its place as a prerequisite. */
export function supersede(paths: SpecPaths, id: number, changes: Partial<Asked>): Promise<SpecView> {
  return withSpec(paths, (spec) => {
    const old = entryIn(spec.list, id);
    assertCurrent(old);
    const asked = { ...askedOf(old), ...changes, supersedes: id };
    if (leadsTo(spec.entries, asked.requires, id))
      throw refuse(`the new entry would be its own prerequisite, by way of entry ${id}`);
    return append(spec, asked);
  });
}

function evidenceFor({ id, pin, waitsFor }: SpecView, runs: Run[], foreman: string): NonNullable<Result["evidence"]> {
  const refusal = (reason: string, fix: string) => refuse(`spec entry ${id} cannot pass: ${reason}`, [], fix);
  if (waitsFor.length > 0) throw refusal(`its prerequisite ${waitsFor.join(", ")} does not pass`, "Pass that first.");
  const run = runs.findLast((each) => each.spec === id && each.pin === pin && each.send.state !== "failed");
  if (!run) throw refusal("no run is bound to it", `Start one: ${foreman} dispatch BOT TASK --spec ${id}`);
  const verdict = run.verdicts.at(-1);
  const verify = `${foreman} verify ${run.run}`;
  if (!verdict) throw refusal(`its latest run, ${run.run}, has no verdict`, `Have it checked: ${verify}`);
  if (run.steps.some(({ state, seq }) => state === "queued" && seq > verdict.seq))
    throw refusal(`${run.run} has been worked on since its latest verdict`, `Have it checked: ${verify}`);
  if (verdict.verdict === "Partial")
    throw refusal(
      `the latest verdict on ${run.run} is Partial: ${verdict.summary}`,
      `A check that could not run passes nothing. Try again: ${verify}`,
    );
  if (verdict.verdict !== "approve")
    throw refusal(
      `the latest verdict on ${run.run} is needs-attention: ${verdict.summary}`,
      `See \`${foreman} run show ${run.run}\`, have the work mended, then: ${verify}`,
    );
  return { run: run.run, checker: verdict.checker, summary: verdict.summary, row: verdict.hash };
}

/** `foreman` opens the commands that a refusal suggests. */
export function pass(paths: SpecPaths, id: number, foreman = "foreman"): Promise<SpecView> {
  return withSpec(paths, async ({ list, record }) => {
    const entry = entryIn(list, id);
    assertCurrent(entry);
    const evidence = evidenceFor(entry, runsIn(await new Ledger(paths.dataDir).rows(RUN_ROWS)), foreman);
    if (entry.passes && entry.evidence?.row === evidence.row) return entry;
    return entryIn(
      await record("spec-passed", withResult(entry, { passes: true, passedAt: iso(Date.now()), evidence })),
      id,
    );
  });
}

/** Reopening needs no evidence. */
export function reopen(paths: SpecPaths, id: number): Promise<SpecView> {
  return withSpec(paths, async ({ list, record }) =>
    entryIn(await record("spec-reopened", withResult(entryIn(list, id), OPEN)), id),
  );
}

/** Attests the entries named, or else all that this ledger never saw. With `results`, also what became of them elsewhere. */
export function adopt(paths: SpecPaths, ids: number[], { results }: { results: boolean }): Promise<SpecView[]> {
  return withSpec(
    paths,
    async ({ list, record }) => {
      const chosen = (ids.length > 0 ? ids.map((id) => entryIn(list, id)) : list).filter(
        ({ attested }) => results || !attested,
      );
      const after =
        chosen.length > 0
          ? await record("spec-adopted", ...chosen.map((entry) => withResult(entry, resultOf(entry))))
          : [];
      return after.filter(({ id }) => chosen.some((entry) => entry.id === id));
    },
    ({ spec, ofResult = false }) => results && ofResult && ids.includes(spec),
  );
}
