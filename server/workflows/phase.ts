// One phase: its attempts, its gate, and then its place on the workflow's branch.
import { isCleaned, isMerged } from "../folds/runs.ts";
import type { Gate, WorkflowEntry } from "../folds/workflows.ts";
import { putBlob } from "../ledger/blobs.ts";
import { plain } from "../text/plain.ts";
import { atRest } from "../workers/check.ts";
import { askGit, branchAt, git } from "../workers/git.ts";
import { withoutPastSecrets } from "../workers/history.ts";
import { inTurn, joined, land } from "../workers/landing.ts";
import { mergeRun, seriousFindings } from "../workers/merge.ts";
import { openPullRequest } from "../workers/pull-request.ts";
import { blocked, seeThrough } from "./attempts.ts";
import type { CharterPhase } from "./charter.ts";
import { type Flow, attemptsAt, isSetback, reread, write } from "./flow.ts";
import { approvalEntry, findingsFor, haltEntry } from "./gates.ts";
import type { Replied } from "./hosted.ts";
import { type Made, checkOptionsOf, madeBy } from "./local-check.ts";
import { branchOf } from "./local-work.ts";
import { shownAt } from "./shown.ts";

const isPassed = ({ run }: Made) => (run.verdicts.at(-1)?.verdict ?? "approve") === "approve";

/** Puts a run's work on the workflow's branch. Safe to repeat. */
export function addToBranch(flow: Flow, { run, change }: Made): Promise<void> {
  const { shop, charter } = flow;
  return atRest(shop, run.run, async (now) => {
    if (isMerged(now)) return;
    await inTurn(run.local.repo, charter.branch, async () => {
      const { tip } = await branchOf(flow);
      const base = await git(run.local.repo, "merge-base", tip, change.head);
      const { head } = await withoutPastSecrets(shop, now, { ...change, base });
      await land(shop, now, charter.branch, head, await joined(shop, now, charter.branch, tip, head));
    });
  });
}

export async function pullRequestFor(flow: Flow, { run }: Pick<Made, "run">): Promise<string> {
  const { repo, base, tip, into = await branchAt(repo) } = await branchOf(flow);
  const titled = { ...run, local: { ...run.local, subject: flow.state.request } };
  return openPullRequest(flow.shop, titled, into ?? "", { base, head: tip }, flow.charter.branch);
}

/** Where the target has moved, the checker may read the result again. What it then finds is a gate, and no merge. */
async function merge(
  flow: Flow,
  phase: CharterPhase,
  { run }: Made,
  isApproved: boolean,
): Promise<{ url?: string } | { gate: WorkflowEntry }> {
  const { shop, charter } = flow;
  const seen = isApproved ? seriousFindings(shop, run) : [];
  const options = { acknowledge: isApproved, pr: phase.pull_request ?? false, branch: charter.branch };
  try {
    const { url } = await mergeRun(shop, run.run, { ...(await checkOptionsOf(flow, { phase })), ...options });
    // The run's branch is about to go, and may hold a rework.
    if (options.pr) await askGit(run.local.repo, "fetch", "--quiet", ".", `${run.local.branch}:${charter.branch}`);
    return { url };
  } catch (error) {
    const now = await madeBy(flow, run.run);
    const hasFound = isPassed(now) && seriousFindings(shop, now.run).some((finding) => !seen.includes(finding));
    const gate = hasFound && (await approvalEntry(flow, phase, now, run.run));
    if (gate) return { gate };
    throw error;
  }
}

/** `isApproved`: by a person, who was shown its findings. */
async function finish(
  flow: Flow,
  phase: CharterPhase,
  result: Made | Replied,
  run: string,
  isApproved: boolean,
): Promise<WorkflowEntry> {
  const { shop, state } = flow;
  const passed = { type: "workflow-passed", workflow: state.workflow, phase: phase.name, run } as const;
  if ("reply" in result) return { ...passed, blob: putBlob(shop.ledger.dataDir, result.reply) };
  if (phase.merge) {
    const merged = await merge(flow, phase, result, isApproved);
    return "gate" in merged ? merged.gate : { ...passed, ...merged };
  }
  await addToBranch(flow, result);
  return { ...passed, url: phase.pull_request ? await pullRequestFor(flow, result) : undefined };
}

/** What a person approved, if the attempt still holds just that, and no check since has found more. */
async function approvedResult(
  flow: Flow,
  phase: CharterPhase,
  { blob, head, run = "" }: Gate,
): Promise<Made | Replied | undefined> {
  const { text = "", path = "", cautions } = shownAt(flow.shop.ledger.dataDir, { blob });
  if (head === undefined) return { reply: text, path };
  const made = await madeBy(flow, run);
  if (isMerged(made.run)) return made;
  const isSeen = findingsFor(flow, phase, made).every((finding) => cautions.includes(plain(finding)));
  return made.change.head === head && isPassed(made) && isSeen && !isCleaned(made.run) ? made : undefined;
}

async function advance(flow: Flow, phase: CharterPhase): Promise<WorkflowEntry> {
  const run = attemptsAt(flow.state, phase.name, undefined).at(-1)?.run;
  const gate = flow.state.gates.findLast((each) => each.kind === "approval" && each.run === run);
  const approved = gate?.decided?.decision === "approve" ? await approvedResult(flow, phase, gate) : undefined;
  if (run && approved) return finish(flow, phase, approved, run, true);

  const outcome = await seeThrough(flow, { phase }, async (now, result, id) => {
    const opened = await approvalEntry(now, phase, result, id);
    return opened ? { entry: opened } : finish(now, phase, result, id, false).then((entry) => ({ entry }), blocked);
  });
  return isSetback(outcome) ? haltEntry(await reread(flow), phase, [outcome]) : outcome.entry;
}

export async function carryPhase(flow: Flow, phase: CharterPhase): Promise<void> {
  const run = attemptsAt(flow.state, phase.name, undefined).at(-1)?.run;
  const halt = (failure: unknown) => haltEntry(flow, phase, [{ ...blocked(failure), run }]);
  await write(flow, await advance(flow, phase).catch(halt));
}
