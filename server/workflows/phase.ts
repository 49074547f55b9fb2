// One phase: its attempts, its gate, and then its place on the workflow's branch.
import { getBlob, putBlob } from "../ledger/blobs.ts";
import { lastStep } from "../runs/fold.ts";
import { atRest } from "../workers/check.ts";
import { branchAt } from "../workers/git.ts";
import { withoutPastSecrets } from "../workers/history.ts";
import { inTurn, joined, land } from "../workers/landing.ts";
import { mergeRun } from "../workers/merge.ts";
import { openPullRequest } from "../workers/pull-request.ts";
import { seeThrough, setbackFrom } from "./attempts.ts";
import type { CharterPhase } from "./charter.ts";
import { type Flow, attemptsAt, isSetback, reread, write } from "./flow.ts";
import { type Gate, type WorkflowEntry, shownSchema } from "./fold.ts";
import { approvalEntry, haltEntry } from "./gates.ts";
import type { Replied } from "./hosted.ts";
import { type Made, checkOptionsOf, madeBy } from "./local-check.ts";
import { branchOf } from "./local-work.ts";

/** Puts a run's work on the workflow's branch. Safe to repeat. */
export function addToBranch(flow: Flow, { run, change }: Made): Promise<void> {
  const { shop, charter } = flow;
  return atRest(shop, run.run, async (now) => {
    if (lastStep(now)?.state === "merged") return;
    await inTurn(run.local.repo, charter.branch, async () => {
      const { tip } = await branchOf(flow);
      const { head } = await withoutPastSecrets(shop, now, change);
      await land(shop, now, charter.branch, head, await joined(shop, now, charter.branch, tip, head));
    });
  });
}

export async function pullRequestFor(flow: Flow, { run }: Pick<Made, "run">): Promise<string> {
  const { repo, base, tip, into = await branchAt(repo) } = await branchOf(flow);
  return openPullRequest(flow.shop, run, into ?? "", { base, head: tip }, flow.charter.branch);
}

/** `isApproved`: by a person, who was shown its findings. */
async function finish(
  flow: Flow,
  phase: CharterPhase,
  result: Made | Replied,
  run: string,
  isApproved: boolean,
): Promise<WorkflowEntry> {
  const { shop, state, charter } = flow;
  const passed = { type: "workflow-passed", workflow: state.workflow, phase: phase.name, run } as const;
  if ("reply" in result) return { ...passed, blob: putBlob(shop.ledger.dataDir, result.reply) };
  if (phase.merge) {
    const options = { acknowledge: isApproved, pr: phase.pull_request ?? false, branch: charter.branch };
    return {
      ...passed,
      url: (await mergeRun(shop, run, { ...(await checkOptionsOf(flow, { phase })), ...options })).url,
    };
  }
  await addToBranch(flow, result);
  return { ...passed, url: phase.pull_request ? await pullRequestFor(flow, result) : undefined };
}

/** What a person approved, if the attempt still holds just that. */
async function approvedResult(flow: Flow, { blob, head, run = "" }: Gate): Promise<Made | Replied | undefined> {
  if (head === undefined) {
    const { text = "", path = "" } = shownSchema.parse(getBlob(flow.shop.ledger.dataDir, blob));
    return { reply: text, path };
  }
  const made = await madeBy(flow, run);
  return made.change.head === head ? made : undefined;
}

async function advance(flow: Flow, phase: CharterPhase): Promise<WorkflowEntry> {
  const run = attemptsAt(flow.state, phase.name, undefined).at(-1)?.run;
  const gate = flow.state.gates.findLast((each) => each.kind === "approval" && each.run === run);
  const approved = gate?.decided?.decision === "approve" ? await approvedResult(flow, gate) : undefined;
  // A merge that failed after its approval may have been checked again since, and found wanting.
  const isStanding =
    approved && ("reply" in approved || (approved.run.verdicts.at(-1)?.verdict ?? "approve") === "approve");
  if (run && approved && isStanding) return finish(flow, phase, approved, run, true);

  const outcome = await seeThrough(flow, { phase }, async (now, result, id) => ({
    entry: (await approvalEntry(now, phase, result, id)) ?? (await finish(now, phase, result, id, false)),
  }));
  return isSetback(outcome) ? haltEntry(await reread(flow), phase, [outcome]) : outcome.entry;
}

export async function carryPhase(flow: Flow, phase: CharterPhase): Promise<void> {
  const run = attemptsAt(flow.state, phase.name, undefined).at(-1)?.run;
  const halt = (failure: unknown) => haltEntry(flow, phase, [{ ...setbackFrom(failure), run, kind: "asks" }]);
  await write(flow, await advance(flow, phase).catch(halt));
}
