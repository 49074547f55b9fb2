// The gate before a merge: an approve for this very diff, its findings seen, and the merged result checked.
import { refuse } from "../errors.ts";
import { localRun } from "../folds/present-runs.ts";
import { checkLog } from "../folds/run-files.ts";
import { type LocalRun, isMerged } from "../folds/runs.ts";
import { getBlob } from "../ledger/blobs.ts";
import { findingWords } from "../runs/messages.ts";
import { type Report, type Result, specOf } from "../runs/verdict.ts";
import { assertCurrent } from "../spec/change.ts";
import { type CheckOptions, askChecker, atRest, checkerOf } from "./check.ts";
import { type Change, changeBetween, takeChange } from "./diff.ts";
import { branchAt, isAncestor, tipOf } from "./git.ts";
import { assertBringsDiff, withoutPastSecrets } from "./history.ts";
import { commandFault, contractOf } from "./inspection.ts";
import { catchUp, inTurn, joined, land } from "./landing.ts";
import { openPullRequest } from "./pull-request.ts";
import type { Shop } from "./shop.ts";
import { assertOpen } from "./supervise.ts";

export interface MergeOptions extends CheckOptions {
  acknowledge: boolean;
  pr: boolean;
  /** The branch that a pull request is pushed to, if not the run's. */
  branch?: string;
}

export interface Merged {
  run: string;
  into: string | null;
  /** False for a pull request. */
  merged: boolean;
  /** Nothing was left to do. */
  already?: boolean;
  commit?: string;
  /** The base had moved, so the merged result was checked. */
  checkedAgain?: boolean;
  url?: string;
}

/** A severity that foreman does not know is not known to be low. */
const isLow = (severity: string | null | undefined) => /^\s*(?:low|info|nit|trivial|none)\s*$/i.test(severity ?? "");

export function seriousFindings({ ledger }: Pick<Shop, "ledger">, { verdicts }: LocalRun): string[] {
  const blob = verdicts.at(-1)?.blob;
  const findings = blob ? (getBlob(ledger.dataDir, blob) as Report).findings : [];
  return findings.filter(({ severity }) => !isLow(severity)).map(findingWords);
}

function approvedRequest({ verdicts, requests }: LocalRun) {
  const verdict = verdicts.at(-1);
  return verdict?.verdict === "approve" ? requests.find(({ review }) => review === verdict.review) : undefined;
}

/** Whether the latest verdict approves this very diff. */
export function approvedDiff(run: LocalRun, change: Change): boolean {
  const shown = approvedRequest(run)?.diff;
  return shown?.tree === change.tree && shown.base === change.base;
}

function assertApproved({ foreman }: Shop, run: LocalRun, change: Change): void {
  const verdict = run.verdicts.at(-1);
  const fix = `Nothing was merged. Have it checked: ${foreman} verify ${run.run}`;
  if (!verdict) throw refuse(`${run.run} has no verdict`, [], fix);
  if (verdict.verdict !== "approve")
    throw refuse(`the latest verdict on ${run.run} is ${verdict.verdict}`, [verdict.summary], fix);
  if (!approvedDiff(run, change)) throw refuse(`the diff of ${run.run} has changed since it was approved`, [], fix);
}

async function acknowledgeFindings(shop: Shop, run: LocalRun, { acknowledge }: MergeOptions): Promise<void> {
  const findings = seriousFindings(shop, run);
  if (findings.length === 0) return;
  if (!acknowledge)
    throw refuse(
      `the approval of ${run.run} has findings above low`,
      findings,
      "Nothing was merged. To take them as they are, add --acknowledge.",
    );
  for (const finding of findings) shop.say(`Acknowledged: ${finding}`);
  await shop.ledger.append({
    type: "findings-acknowledged",
    run: run.run,
    findings: findings.length,
    blob: run.verdicts.at(-1)?.blob,
  });
}

/** By the pinned command, or by the checker where there is none. */
async function checkAgain(
  shop: Shop,
  run: LocalRun,
  into: string,
  changes: { own: Change; shown: Change },
  options: MergeOptions,
): Promise<void> {
  const fail = async (reason: string, more: string[]): Promise<never> => {
    await shop.ledger.append({ type: "merge-refused", run: run.run, reason });
    throw refuse(`${into} has moved, and the merged result does not pass`, [reason, ...more], catchUp(shop, run, into));
  };
  const command = contractOf(shop, run, specOf(run, options.list)).verify;
  if (command) {
    const words = (fault: Result) => (typeof fault === "string" ? fault : (fault.answer.summary ?? ""));
    const log = `Its output is in ${checkLog(shop.ledger.dataDir, run.run)}`;
    return commandFault(shop, run, { command, commit: changes.shown.head }, (fault) => fail(words(fault), [log]));
  }
  // It has approved this very result already, at a merge that then stopped at its findings.
  if (approvedRequest(run)?.diff?.merged === changes.shown.tree) return undefined;
  const checker = checkerOf(shop, run, run.requests.at(-1)?.name);
  const { verdict, summary, findings = [] } = await askChecker(shop, run, checker, changes, options);
  if (verdict !== "approve") await fail(`${verdict}: ${summary}`, findings.map(findingWords));
  const now = await localRun(shop, run.run);
  const seen = seriousFindings(shop, run);
  const unseen = seriousFindings(shop, now).filter((finding) => !seen.includes(finding));
  if (unseen.length > 0)
    throw refuse(
      `${into} has moved, and the merged result has new findings above low`,
      unseen,
      "Nothing was merged. To take them as they are, merge again with --acknowledge.",
    );
}

async function mergeInto(shop: Shop, run: LocalRun, into: string, options: MergeOptions): Promise<Merged> {
  const { repo } = run.local;
  const tip = await tipOf(repo, into);
  if (!tip)
    throw refuse(`the branch ${into}, which ${run.run} started from, is gone`, [], "Bring it back, then merge again.");
  let own = await takeChange(shop.ledger.dataDir, run);
  await assertBringsDiff(run, into, tip, own);
  // A crash may have come between the merge and its row, or a person may have merged it.
  if (own.files.length > 0 && (await isAncestor(repo, own.head, tip))) {
    await land(shop, run, into, own.head);
    return { run: run.run, into, merged: true, already: true };
  }
  assertApproved(shop, run, own);
  const spec = specOf(run, options.list);
  if (spec) assertCurrent(spec);
  await acknowledgeFindings(shop, run, options);
  own = await withoutPastSecrets(shop, run, own);

  const commit = await joined(shop, run, into, tip, own.head);
  const checkedAgain = commit !== own.head;
  if (checkedAgain) await checkAgain(shop, run, into, { own, shown: await changeBetween(repo, tip, commit) }, options);
  if (options.pr)
    return {
      run: run.run,
      into,
      merged: false,
      checkedAgain,
      url: await openPullRequest(shop, run, into, own, options.branch),
    };
  if ((await tipOf(repo, into)) !== tip)
    throw refuse(`${into} moved again during the check`, [], "Nothing was merged. Merge again.");
  await land(shop, run, into, own.head, commit);
  return { run: run.run, into, merged: true, commit, checkedAgain };
}

export function mergeRun(shop: Shop, id: string, options: MergeOptions): Promise<Merged> {
  return atRest(shop, id, async (run) => {
    const { repo, into = await branchAt(repo) } = run.local;
    if (isMerged(run)) return { run: run.run, into: run.local.into ?? null, merged: true, already: true };
    assertOpen(run);
    if (into === undefined)
      throw refuse(`${repo} is on no branch`, [], "Switch to the branch that is to take the work.");
    return inTurn(repo, into, () => mergeInto(shop, run, into, options));
  });
}
