// Sees one unit through its attempts, as far as that takes no person.
import { explain } from "../errors.ts";
import type { Attempt } from "../folds/workflows.ts";
import { NeedsApproval } from "../runs/order.ts";
import { behind } from "../text/paragraphs.ts";
import { localMember } from "../workspace/site.ts";
import {
  type Flow,
  type Setback,
  type Unit,
  assigned,
  attemptEntry,
  attemptsAt,
  isSetback,
  reread,
  runOf,
  write,
} from "./flow.ts";
import { type Replied, tryHosted } from "./hosted.ts";
import { type Made, checkLocally } from "./local-check.ts";
import { setbackOf, workLocally } from "./local-work.ts";

export type Halt = Setback & { task?: string; run?: string };

/** A failure that foreman expects halts the workflow, which can be tried again once its cause is mended. */
function setbackFrom(failure: unknown): Setback {
  if (failure instanceof NeedsApproval)
    return { reason: "its task needs a person's approval", hazards: failure.hazards };
  const { error, fix } = explain(failure);
  return { reason: `${error.replace(/^REFUSED: /, "")}. ${fix}` };
}

/** A failure outside any attempt, such as a merge that cannot be made: only a person can clear it. */
export const blocked = (failure: unknown): Setback => ({ ...setbackFrom(failure), kind: "asks" });

export const afterSetback = ({ reason, detail }: Pick<Setback, "reason" | "detail">): string =>
  `The last attempt did not pass:\n${behind("> ", [reason, detail].filter(Boolean).join("\n"))}`;

async function tryAttempt(flow: Flow, unit: Unit, attempt: Attempt): Promise<Made | Replied | Setback> {
  const started = runOf(flow, attempt.run);
  if (started && started.spec !== unit.task?.spec.id)
    return { reason: "its spec entry was superseded", redo: "afresh" };
  if (!(started ? started.local : localMember(flow.shop, unit.phase.bot))) return tryHosted(flow, unit, attempt);
  return setbackOf(await workLocally(flow, unit, attempt)) ?? checkLocally(flow, unit, attempt.run);
}

/** `then` takes a result further, and may itself be a setback that another attempt can mend. */
export async function seeThrough<T extends object>(
  start: Flow,
  { phase, task }: Unit,
  then: (flow: Flow, result: Made | Replied, run: string) => Promise<T | Setback>,
): Promise<T | Halt> {
  const where = { phase: phase.name, task: task?.id };
  for (;;) {
    const flow = await reread(start);
    if (flow.state.cancelled) return { reason: "it was cancelled" };
    const attempts = attemptsAt(flow.state, phase.name, task?.id);
    const attempt = attempts.at(-1);
    if (!attempt) {
      await write(flow, attemptEntry(flow, where));
      continue;
    }
    const outcome = await tryAttempt(flow, { phase: assigned(flow.state.assignments, phase, task?.id), task }, attempt)
      .then(async (result) => {
        if (isSetback(result)) return result;
        const now = await reread(flow);
        const { run } = attemptsAt(now.state, phase.name, task?.id).at(-1) ?? attempt;
        return now.state.cancelled ? { reason: "it was cancelled" } : then(now, result, run);
      })
      .catch(setbackFrom);
    if (!isSetback(outcome)) return outcome;
    const retries = attempts.length - 1 - attempts.findLastIndex(({ automatic }) => !automatic);
    if (!outcome.redo || outcome.kind === "stopped" || retries >= (phase.retries ?? 0))
      return { ...outcome, task: task?.id, run: attempt.run };
    flow.shop.say(`${task?.id ?? phase.name}: ${outcome.reason}. Trying again.`);
    const after = outcome.redo === "its-work" ? attempt.run : undefined;
    await write(flow, attemptEntry(flow, { ...where, after, note: afterSetback(outcome), automatic: true }));
  }
}
