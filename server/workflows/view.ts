// A workflow as `workflow show` and the Telegram bot give it. It only reads.
import { isLocked } from "../files/lock.ts";
import { presentRuns } from "../folds/present-runs.ts";
import { type Run, summaryOf } from "../folds/runs.ts";
import { workflowLock } from "../folds/workflow-lock.ts";
import {
  type Gate,
  type Shown,
  type Standing,
  type Workflow,
  answersTo,
  hasPassed,
  isMoving,
  openGate,
  standingOf,
  workflowIn,
  workflowsIn,
} from "../folds/workflows.ts";
import { WORKFLOW_ROWS } from "../ledger/kinds.ts";
import type { Ledger } from "../ledger/ledger.ts";
import type { RunState } from "../model/records.ts";
import { charterOf } from "./charter.ts";
import { shownAt } from "./shown.ts";

export interface WorkflowRow extends Standing {
  id: string;
  name: string;
  request: string;
  startedAt: string;
  /** Why it waits, or has failed. */
  reason?: string;
}

interface AttemptView {
  run: string;
  task?: string;
  bot: string;
  state: RunState;
  reason?: string;
}

export interface WorkflowView extends WorkflowRow {
  repo?: string;
  branch?: string;
  mergedInto?: string;
  pullRequest?: string;
  phases: { name: string; status: "passed" | "current" | "to come"; runs: AttemptView[] }[];
  gate?: Shown & Pick<Gate, "kind" | "artifact" | "run"> & { id: string; since: string };
  /** The commands that take it further. */
  next: string[];
}

const CAUSES = { cancelled: "it was cancelled", interrupted: "it was interrupted, and nothing is carrying it on" };

/** One that only just reached a gate has that row by the second reading. */
async function present(ledger: Ledger): Promise<{ flow: Workflow; row: WorkflowRow }[]> {
  const before = workflowsIn(await ledger.rows(WORKFLOW_ROWS));
  const unheld = before.filter((flow) => isMoving(flow) && !isLocked(workflowLock(ledger.dataDir, flow.workflow)));
  const left = new Set(unheld.map(({ last }) => last.seq));
  return (left.size > 0 ? workflowsIn(await ledger.rows(WORKFLOW_ROWS)) : before).map((flow) => {
    const { workflow: id, name, request, at: startedAt } = flow;
    const standing = standingOf(flow, !left.has(flow.last.seq));
    const { cause = "phase" } = standing;
    const reason = cause === "phase" ? openGate(flow)?.summary : CAUSES[cause];
    return { flow, row: { id, ...standing, reason, name, request, startedAt } };
  });
}

export const listWorkflows = async (ledger: Ledger): Promise<WorkflowRow[]> =>
  (await present(ledger)).map(({ row }) => row);

function attemptsOf(flow: Workflow, phase: string, runs: Map<string, Run>): AttemptView[] {
  return flow.attempts.flatMap(({ phase: name, task, run: id }) => {
    const run = name === phase ? runs.get(id) : undefined;
    if (!run) return [];
    const { state, reason } = summaryOf(run);
    return { run: id, task, bot: run.name, state, reason };
  });
}

/** The commands that answer a run's request for permission. With the request's id, they do nothing to a later one. */
export function answersToRun(run: Run, foreman: string): string[] {
  const { state, reason = "" } = summaryOf(run);
  const which = [run.run, ...(/^Request ([\w-]+):/.exec(reason)?.slice(1) ?? [])].join(" ");
  return state === "waiting" ? ["approve", "deny"].map((verb) => `${foreman} run ${verb} ${which}`) : [];
}

/** `foreman` opens the commands that it suggests. */
export async function viewWorkflow(ledger: Ledger, id: string, foreman = "foreman"): Promise<WorkflowView> {
  const all = await present(ledger);
  const flow = workflowIn(
    all.map((each) => each.flow),
    id,
  );
  const row = all.find((each) => each.flow === flow)?.row as WorkflowRow;
  const { request, origin, branch, phases } = charterOf(ledger.dataDir, flow);
  const runs = new Map((await presentRuns(ledger)).map((run) => [run.run, run]));
  const gate = openGate(flow);
  const resume = row.cause === "interrupted" ? [`${foreman} workflow retry ${row.id}`] : [];
  const asking = flow.attempts.flatMap(({ run }) => runs.get(run) ?? []).flatMap((run) => answersToRun(run, foreman));
  return {
    ...row,
    request,
    repo: origin?.repo,
    branch: origin && branch,
    mergedInto:
      row.status === "done" && phases.some(({ merge, pull_request: pr }) => merge && !pr)
        ? (origin?.into ?? "the current branch")
        : undefined,
    pullRequest: flow.passed.findLast(({ url }) => url)?.url,
    phases: flow.phases.map((name) => ({
      name,
      status: hasPassed(flow, name) ? "passed" : name === row.phase ? "current" : "to come",
      runs: attemptsOf(flow, name, runs),
    })),
    gate: gate && {
      id: gate.gate,
      kind: gate.kind,
      since: gate.at,
      artifact: gate.artifact,
      run: gate.run,
      ...shownAt(ledger.dataDir, gate),
    },
    next: gate ? answersTo(gate, foreman) : [...resume, ...asking],
  };
}
