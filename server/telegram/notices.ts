// What the chat should know of at this moment. Each notice has a name, by which the ledger knows that it was told.
import { isLocked } from "../files/lock.ts";
import { withLiveness } from "../folds/run-files.ts";
import { lastStep } from "../folds/runs.ts";
import { workflowLock } from "../folds/workflow-lock.ts";
import { type Gate, type Workflow, isMoving, openGate } from "../folds/workflows.ts";
import { paragraphs } from "../text/paragraphs.ts";
import { type WorkflowView, answersToRun, viewWorkflow } from "../workflows/view.ts";
import { button } from "./buttons.ts";
import type { Desk, State } from "./desk.ts";
import { type Post, brief, gatePost, placeIn, titleOf } from "./words.ts";

export interface Notice {
  name: string;
  id: string;
  /** It may only seem so for an instant, while one process hands over to the next. */
  isUnsure?: boolean;
  /** Undefined if the workflow has moved on meanwhile. */
  post: (view: WorkflowView) => Post | undefined;
}

export const gateNotice = ({ workflow: id, gate }: Gate): Notice => ({
  name: `${id} gate ${gate}`,
  id,
  post: (view) => (view.gate?.id === gate ? gatePost(view, view.gate) : undefined),
});

const endNotice = ({ workflow: id, cancelled }: Workflow): Notice => ({
  name: `${id} ended`,
  id,
  post: (view) => ({
    text: paragraphs(`${titleOf(view)}\n${cancelled ? "It was cancelled." : "It is done."}`, placeIn(view)),
  }),
});

const interruptionNotice = ({ workflow: id, last }: Workflow): Notice => ({
  name: `${id} interrupted ${last.seq}`,
  id,
  isUnsure: true,
  post: (view) =>
    view.cause === "interrupted"
      ? {
          text: `${titleOf(view)}\nIt was interrupted in phase ${brief(view.phase)}, and nothing is carrying it on.`,
          buttons: [button("Retry", { verb: "resume", id, at: String(last.seq) })],
        }
      : undefined,
});

function requestNotices({ ledger, foreman }: Desk, { workflow: id, attempts }: Workflow, { runs }: State): Notice[] {
  const own = new Set(attempts.map(({ run }) => run));
  return runs.flatMap((run) => {
    const step = own.has(run.run) ? lastStep(run) : undefined;
    if (step?.state !== "waiting" || withLiveness(ledger.dataDir, run).isLost) return [];
    const post = (view: WorkflowView) => ({
      text: paragraphs(
        `${titleOf(view)}\n${brief(run.name)} waits for permission.`,
        brief(step.reason ?? "", 1000),
        ["Answer at the terminal:", ...answersToRun(run, foreman)].join("\n"),
      ),
    });
    return { name: `${id} request ${step.seq}`, id, post };
  });
}

export function noticesOf(desk: Desk, flow: Workflow, state: State): Notice[] {
  const gate = openGate(flow);
  if (gate) return [gateNotice(gate)];
  if (!isMoving(flow)) return flow.last.seq > (state.began ?? Infinity) ? [endNotice(flow)] : [];
  const isHeld = isLocked(workflowLock(desk.ledger.dataDir, flow.workflow));
  return [...(isHeld ? [] : [interruptionNotice(flow)]), ...requestNotices(desk, flow, state)];
}

/** Masked before anything is cut, since half a secret no longer looks like one. */
export const viewAt = async ({ ledger, foreman, conceal }: Desk, id: string): Promise<WorkflowView> =>
  conceal(await viewWorkflow(ledger, id, foreman));
