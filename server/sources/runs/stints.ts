// The ledger's local runs as stints: each is one member's one go at a run, as its worker or its checker. Pure.
import { type LocalRun, type Step, isUnderWay } from "../../folds/runs.ts";

/** A row of the ledger. */
export interface Mark {
  seq: number;
  at: number;
}

export interface Stint {
  run: LocalRun;
  member: { id: string; name: string };
  isCheck: boolean;
  /** Its lines in the transcript are those from `opened` on, up to `next`. */
  opened: Mark;
  next?: Mark;
  /** Its latest row. */
  last: Mark;
  /** How the ledger says that it ended. */
  ended?: { wasHeard: boolean; failure?: string };
  /** The run was taken up again, merged or cleaned, so this raises nothing more. */
  closed?: Mark;
  /** The run was merged or cleaned. */
  settledAt?: number;
  /** A workflow answers for how it ends. */
  inWorkflow?: boolean;
}

const markOf = ({ seq, at }: { seq: number; at: string }): Mark => ({ seq, at: Date.parse(at) });
export const settles = ({ state }: Step) => state === "merged" || state === "cleaned";
const goesOn = ({ state }: Step) => state === "queued" || state === "running" || state === "waiting";

/** Nothing in the ledger has ended it, so someone must hold the run's lock. */
export const isOpen = ({ ended, closed }: Stint): boolean => !ended && !closed;

function endingOf({ state, cause, reason }: Step): Stint["ended"] {
  const isHalt = state === "failed" || cause === "silence" || cause === "deadline";
  return { wasHeard: state === "finished", failure: isHalt ? (reason ?? state) : undefined };
}

/** A resume or a rework begins a new one. */
function attemptsOf(run: LocalRun): Stint[] {
  const attempts: Step[][] = [[]];
  for (const step of run.steps.filter((each) => !settles(each) && each.state !== "checking")) {
    const before = attempts.at(-1)?.at(-1);
    const isAnew =
      before && goesOn(step) && (!goesOn(before) || (step.state === "queued" && before.state !== "queued"));
    if (isAnew) attempts.push([]);
    attempts.at(-1)?.push(step);
  }
  return attempts.map((steps, index) => {
    const [last, next] = [steps.at(-1), attempts[index + 1]?.[0]];
    const settled = run.steps.find((step) => settles(step) && step.seq > (last?.seq ?? 0));
    const closed = next ?? settled;
    return {
      run,
      member: run,
      isCheck: false,
      opened: markOf((index > 0 && steps[0]) || run),
      next: next && markOf(next),
      last: markOf(last ?? run),
      // With no step at all, the ledger does not claim that it is under way.
      ended: last ? (goesOn(last) ? undefined : endingOf(last)) : { wasHeard: false },
      closed: closed && markOf(closed),
      settledAt: settled && markOf(settled).at,
    };
  });
}

function checksOf(run: LocalRun): Stint[] {
  return run.requests.flatMap((request, index): Stint | [] => {
    if (request.effect !== undefined) return [];
    const next = run.requests[index + 1];
    const follows = ({ seq }: { seq: number }) => seq > request.seq && seq < (next?.seq ?? Infinity);
    const verdict = run.verdicts.find(follows);
    const closed = run.steps.find((step) => follows(step) && (settles(step) || step.state === "queued")) ?? next;
    return {
      run,
      member: request,
      isCheck: true,
      opened: markOf(request),
      next: next && markOf(next),
      last: markOf(verdict ?? request),
      ended: verdict && { wasHeard: verdict.blob !== undefined },
      closed: closed && markOf(closed),
    };
  });
}

export const stintsOf = (run: LocalRun): Stint[] => [...attemptsOf(run), ...checksOf(run)];

/** Whether it is open, or went on into the shift. Cleaning up an old run brings nothing back. */
export const reaches = (stint: Stint, from: number): boolean =>
  (stint.ended ? stint.last.at : (stint.closed?.at ?? Infinity)) >= from;

/** A cheap test that spares most runs the rest. */
export const mayBeOpen = (run: LocalRun): boolean => isUnderWay(run) || run.unanswered.length > 0;
