// Whether a local attempt has done what its phase asks: a fresh artifact, its bounds, its command and its checker.
import { lstatSync } from "node:fs";
import { join } from "node:path";
import { explain, refuse } from "../errors.ts";
import { localRun } from "../folds/present-runs.ts";
import { type LocalRun, isMerged } from "../folds/runs.ts";
import { workflowIn, workflowsIn } from "../folds/workflows.ts";
import { WORKFLOW_ROWS } from "../ledger/kinds.ts";
import { findingWords } from "../runs/messages.ts";
import type { Result, Verified } from "../runs/verdict.ts";
import { readList } from "../spec/store.ts";
import { type CheckOptions, atRest, verifyLocal } from "../workers/check.ts";
import { type Change, takeChange } from "../workers/diff.ts";
import { askGit, git } from "../workers/git.ts";
import { boundsFault, commandFault, contractOf } from "../workers/inspection.ts";
import { approvedDiff } from "../workers/merge.ts";
import { filled } from "./charter.ts";
import { type Flow, type Setback, type Unit, checkerNamed, isReviewed } from "./flow.ts";
import { deadlineOf, setbackOf } from "./local-work.ts";
import { parseTasks } from "./tasks.ts";

export interface Made {
  run: LocalRun;
  change: Change;
}

/** File times come from a coarser clock than the ledger's. */
const CLOCK_SLACK = 15;

export async function checkOptionsOf({ shop, state }: Flow, { phase, task }: Unit): Promise<CheckOptions> {
  const list = task ? await readList(shop.workspace) : [];
  // No stop reaches the wait for a hosted checker, whose objection would set the worker going again.
  const progress = () => {
    if (workflowIn(workflowsIn(shop.ledger.peek(WORKFLOW_ROWS).rows), state.workflow).cancelled)
      throw refuse("it was cancelled");
  };
  return { list, checker: checkerNamed(phase), approve: false, progress };
}

export const madeBy = ({ shop }: Flow, id: string): Promise<Made> =>
  atRest(shop, id, async (run) => ({ run, change: await takeChange(shop.ledger.dataDir, run) }));

/** A file that an earlier phase or attempt left is no result of this one. One written again with the same words is. */
async function artifactFault({ run, change }: Made, path: string): Promise<string | undefined> {
  const { repo, worktree, base, start = base } = run.local;
  const [now, before, size] = await Promise.all([
    askGit(repo, "rev-parse", `${change.head}:./${path}`),
    askGit(repo, "rev-parse", `${start}:./${path}`),
    askGit(repo, "cat-file", "-s", `${change.head}:./${path}`),
  ]);
  const file = lstatSync(join(worktree, path), { throwIfNoEntry: false });
  if (!file?.isFile()) return `${run.name} did not write ${path}`;
  if (now === undefined) return `git ignores ${path}, so no later phase would see it`;
  if (size === "0") return `${run.name} left ${path} empty`;
  const began = Date.parse(run.steps.find(({ state }) => state === "running")?.at ?? run.at);
  return now === before && file.mtimeMs < began - CLOCK_SLACK
    ? `${path} is from before this attempt: ${run.name} did not write it`
    : undefined;
}

/** A list that a later phase could not use goes back now, while its writer can still mend it. */
async function listFault({ charter }: Flow, { run, change }: Made, path: string): Promise<string | undefined> {
  if (!charter.phases.some(({ tasks }) => tasks && filled(tasks, charter) === path)) return undefined;
  try {
    parseTasks(await git(run.local.repo, "cat-file", "blob", `${change.head}:./${path}`));
    return undefined;
  } catch (failure) {
    const { error, fix } = explain(failure);
    return `${path} cannot be used: ${error}. ${fix}`;
  }
}

export function setbackIn({ verdict, summary, checker, findings = [] }: Verified): Setback | undefined {
  if (verdict === "approve") return undefined;
  if (verdict === "Partial") return { reason: `it could not be checked: ${summary}` };
  return { reason: `${checker} objects: ${summary}`, detail: findings.map(findingWords).join("\n"), redo: "its-work" };
}

/** What holds for a phase with no checker too. */
function inspect({ shop }: Flow, { run, change }: Made): Promise<Setback | undefined> {
  const told = (fault: Result): Setback =>
    typeof fault === "string"
      ? { reason: fault }
      : {
          reason: fault.answer.summary ?? "",
          detail: fault.answer.findings?.map(({ evidence }) => evidence).join("\n"),
          redo: "its-work",
        };
  return atRest(shop, run.run, async () => {
    const { verify: command, ...contract } = contractOf(shop, run, undefined);
    const fault = await boundsFault(shop, run, change, contract);
    if (fault) return told(fault);
    return command
      ? commandFault(shop, run, { command, commit: change.head }, (each) => Promise.resolve(told(each)))
      : undefined;
  });
}

export async function checkLocally(flow: Flow, unit: Unit, id: string): Promise<Made | Setback> {
  const { phase } = unit;
  const made = await madeBy(flow, id);
  if (isMerged(made.run)) return made;
  const path = phase.artifact && filled(phase.artifact, flow.charter);
  const missing = path && ((await artifactFault(made, path)) ?? (await listFault(flow, made, path)));
  if (missing) return { reason: missing, redo: "its-work" };
  if (!isReviewed(phase)) return (await inspect(flow, made)) ?? made;
  if (approvedDiff(made.run, made.change)) return made;
  const verified = await verifyLocal(flow.shop, id, {
    ...(await checkOptionsOf(flow, unit)),
    rework: true,
    deadlineMs: deadlineOf(unit),
  });
  // A rework may have changed the artifact, or stalled.
  return setbackOf(await localRun(flow.shop, id)) ?? setbackIn(verified) ?? checkLocally(flow, unit, id);
}
