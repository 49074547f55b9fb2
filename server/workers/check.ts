// The verdict on a local run. It trusts no report: only the diff, the pinned command, and a checker that reads cold.
import { refuse } from "../errors.ts";
import { localRun } from "../folds/present-runs.ts";
import { withLiveness } from "../folds/run-files.ts";
import { type LocalRun, isUnderWay, lastStep } from "../folds/runs.ts";
import { getBlob } from "../ledger/blobs.ts";
import { type DiffReview, reworkMessage } from "../runs/messages.ts";
import type { VerifyOptions } from "../runs/review.ts";
import { MAX_REWORKS, type Result, type Verified, record, specOf } from "../runs/verdict.ts";
import { verifyDiff } from "../runs/verify.ts";
import type { SpecView } from "../spec/list.ts";
import { openSession } from "../workspace/session.ts";
import { type Checker, checkerFor, vendorsIn } from "./checker.ts";
import { processFile } from "./conduct.ts";
import { type Change, takeChange } from "./diff.ts";
import { emptyInbox } from "./inbox.ts";
import { boundsFault, commandFault, contractOf, emptyFault } from "./inspection.ts";
import { endLeftovers } from "./processes.ts";
import { askLocal } from "./review.ts";
import { type Shop, holding, stepEntry } from "./shop.ts";
import { assertOpen, carryOut } from "./supervise.ts";

export interface CheckOptions extends VerifyOptions {
  list: SpecView[];
  rework?: boolean;
  /** For each rework. */
  deadlineMs?: number;
}

const reworksOf = ({ steps }: LocalRun): number => steps.filter(({ cause }) => cause === "rework").length;

export const checkerOf = (shop: Shop, run: LocalRun, named: string | undefined): Checker =>
  checkerFor(shop, { name: run.name, vendors: vendorsIn(run) }, named);

/** Runs `work` on a run that no agent is at, and holds it meanwhile. */
export async function atRest<T>(shop: Shop, id: string, work: (run: LocalRun) => Promise<T>): Promise<T> {
  const { ledger, foreman } = shop;
  const seen = withLiveness(ledger.dataDir, await localRun(shop, id));
  if (isUnderWay(seen) && !seen.isLost)
    throw refuse(
      `${seen.run} is still ${lastStep(seen)?.state}`,
      [],
      lastStep(seen)?.state === "waiting"
        ? `It waits on you: see \`${foreman} run show ${seen.run}\`.`
        : `Wait for it: ${foreman} run logs ${seen.run} --follow`,
    );
  return holding(shop, seen.run, async () => {
    const run = await localRun(shop, id);
    if (isUnderWay(run))
      throw refuse(
        `the supervisor of ${run.run} died`,
        [],
        `Carry it on with \`${foreman} run resume ${run.run}\`, or end it with \`${foreman} run stop ${run.run}\`.`,
      );
    emptyInbox(ledger.dataDir, run.run);
    await endLeftovers(processFile(ledger.dataDir, run.run));
    return work(run);
  });
}

/** Has the checker read `shown`, for a verdict on `own`. They differ only where a merge is checked again. */
export function askChecker(
  shop: Shop,
  run: LocalRun,
  checker: Checker,
  { own, shown }: { own: Change; shown: Change },
  options: CheckOptions,
): Promise<Verified> {
  const spec = specOf(run, options.list);
  const task = String(getBlob(shop.ledger.dataDir, run.blob));
  const review: DiffReview = { ...shown, worker: run.name, task, spec, contract: contractOf(shop, run, spec) };
  const diff = { base: own.base, head: own.head, tree: own.tree, merged: shown === own ? undefined : shown.tree };
  return "member" in checker
    ? askLocal(shop, checker.member, { ...options, run, review, diff })
    : verifyDiff(
        { ...shop, open: () => openSession(shop.workspace) },
        run,
        { review, diff },
        { ...options, checker: checker.hosted },
      );
}

async function checkOnce(shop: Shop, run: LocalRun, checker: Checker, options: CheckOptions): Promise<Verified> {
  const { ledger } = shop;
  const contract = contractOf(shop, run, specOf(run, options.list));
  const change = await takeChange(ledger.dataDir, run);
  const conclude = (fault: Result) =>
    record(ledger, { run: run.run, spec: run.spec, checker: "foreman", now: options.now }, fault);
  const fault = emptyFault(shop, run, change) ?? (await boundsFault(shop, run, change, contract));
  if (fault) return conclude(fault);
  if (contract.verify)
    await ledger.append(stepEntry(run.run, { state: "checking", reason: contract.verify, head: change.head }));
  const failed =
    contract.verify && (await commandFault(shop, run, { command: contract.verify, commit: change.head }, conclude));
  return failed || askChecker(shop, run, checker, { own: change, shown: change }, options);
}

export function verifyLocal(shop: Shop, id: string, options: CheckOptions): Promise<Verified> {
  return atRest(shop, id, async (first) => {
    assertOpen(first);
    const checker = checkerOf(shop, first, options.checker);
    for (let run = first; ;) {
      const verified = await checkOnce(shop, run, checker, options);
      const reworks = reworksOf(run);
      if (!options.rework || verified.verdict !== "needs-attention" || reworks >= MAX_REWORKS)
        return { ...verified, reworks };
      shop.say(`Round ${reworks + 1} of ${MAX_REWORKS} goes back to ${run.name}: ${verified.summary}`);
      await carryOut(shop, {
        run: run.run,
        sequel: reworkMessage(verified),
        cause: "rework",
        deadlineMs: options.deadlineMs,
      });
      run = await localRun(shop, id);
      const step = lastStep(run);
      if (step?.state !== "finished")
        return {
          ...verified,
          summary: `${verified.summary} Its rework did not finish: ${step?.reason}.`,
          reworks: reworks + 1,
        };
    }
  });
}
