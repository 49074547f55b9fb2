// A workflow in hand: where it stands, what it was started with, and who is to do what.
import { type Run, runsIn } from "../folds/runs.ts";
import {
  type Attempt,
  type Trouble,
  type Workflow,
  type WorkflowEntry,
  workflowIn,
  workflowsIn,
} from "../folds/workflows.ts";
import { putBlob } from "../ledger/blobs.ts";
import { RUN_ROWS, WORKFLOW_ROWS, anyOf } from "../ledger/kinds.ts";
import { newRunId } from "../runs/ids.ts";
import type { SpecView } from "../spec/list.ts";
import { plain } from "../text/plain.ts";
import type { Shop } from "../workers/shop.ts";
import { type Charter, type CharterPhase, charterOf } from "./charter.ts";
import type { Task } from "./tasks.ts";

export interface Flow {
  shop: Shop;
  state: Workflow;
  charter: Charter;
  /** Those that its attempts have started, oldest first. */
  runs: Run[];
}

/** What one run is for: a phase, or one task of it. */
export interface Unit {
  phase: CharterPhase;
  task?: Task & { spec: SpecView; isApproved: boolean };
}

/** Why a unit has not passed. */
export interface Setback extends Omit<Trouble, "task" | "run"> {
  /** `stall`: the phase says whether that needs attention. `asks`: it does. `stopped`: by a person, so it is not retried. */
  kind?: "stall" | "asks" | "stopped";
  /** What a person has to consent to. */
  hazards?: string[];
  /** More for the next attempt's worker than a person needs. */
  detail?: string;
}

export const isSetback = (outcome: object): outcome is Setback => "reason" in outcome;

export async function readFlow(shop: Shop, id: string): Promise<Flow> {
  const rows = await shop.ledger.rows(anyOf(WORKFLOW_ROWS, RUN_ROWS));
  const state = workflowIn(workflowsIn(rows), id);
  const own = new Set(state.attempts.map(({ run }) => run));
  return {
    shop,
    state,
    charter: charterOf(shop.ledger.dataDir, state),
    runs: runsIn(rows).filter(({ run }) => own.has(run)),
  };
}

export const reread = ({ shop, state }: Flow): Promise<Flow> => readFlow(shop, state.workflow);

export const write = ({ shop }: Pick<Flow, "shop">, ...entries: WorkflowEntry[]): Promise<void> =>
  shop.ledger.append(...entries);

export const runOf = ({ runs }: Flow, id: string | undefined): Run | undefined => runs.find(({ run }) => run === id);

export const attemptsAt = ({ attempts }: Workflow, phase: string, task: string | undefined): Attempt[] =>
  attempts.filter((attempt) => attempt.phase === phase && attempt.task === task);

export function attemptEntry(
  { shop, state }: Flow,
  { note, ...where }: Pick<Attempt, "phase" | "task" | "after" | "automatic"> & { note?: string },
): WorkflowEntry & { type: "workflow-attempt" } {
  const blob = note === undefined ? undefined : putBlob(shop.ledger.dataDir, plain(note));
  return { type: "workflow-attempt", workflow: state.workflow, ...where, run: newRunId(), note: blob };
}

/** The phase as it is now assigned. A model is chosen for one bot, and does not go with the work to another. */
export function assigned(
  assignments: Pick<Workflow["assignments"][number], "name" | "phase" | "task">[],
  phase: CharterPhase,
  task?: string,
): CharterPhase {
  const bot = assignments.findLast(
    (each) => (each.phase ?? phase.name) === phase.name && (each.task ?? task) === task,
  )?.name;
  return bot === undefined || bot === phase.bot ? phase : { ...phase, bot, model: undefined };
}

/** A phase that merges, or has no task of its own, answers for all the work so far. */
export const isWhole = ({ merge, prompt, tasks }: CharterPhase): boolean =>
  merge === true || (prompt === undefined && tasks === undefined);

export const isReviewed = ({ review, tasks }: CharterPhase): boolean => Boolean(review) || tasks !== undefined;

export const checkerNamed = ({ review }: CharterPhase): string | undefined =>
  typeof review === "string" ? review : undefined;
