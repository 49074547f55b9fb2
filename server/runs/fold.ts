// Runs and their verdicts, as a fold over the ledger. Pure.
import * as z from "zod";
import { refuse } from "../errors.ts";
import { type Tracked, effectsIn } from "../ledger/effects.ts";
import type { Entry, Row } from "../ledger/row.ts";
import type { Approval, RunState, RunSummary } from "../model/records.ts";

const startedSchema = z.object({
  type: z.literal("run-started"),
  run: z.string(),
  /** The worker. */
  id: z.string(),
  name: z.string(),
  /** The start of the task. The blob has all of it. */
  task: z.string(),
  blob: z.string(),
  spec: z.int().optional(),
  pin: z.string().optional(),
  /** The effect that sends the task. A run that checks a claim sends none. */
  effect: z.string().optional(),
  /** What a person's --approve let through. */
  approved: z.array(z.string()).optional(),
});

const requestSchema = z.object({
  type: z.literal("review-requested"),
  run: z.string(),
  /** The token. */
  review: z.string(),
  /** The checker. */
  id: z.string(),
  name: z.string(),
  effect: z.string(),
  /** The request shows what the worker had said up to this moment. */
  through: z.string(),
  approved: z.array(z.string()).optional(),
});

const verdictSchema = z.object({
  type: z.literal("verdict"),
  run: z.string(),
  verdict: z.enum(["approve", "needs-attention", "Partial"]),
  /** The checker's words; for Partial, why there are none. */
  summary: z.string(),
  checker: z.string(),
  review: z.string().optional(),
  /** The whole answer, with its findings and where it stands in the transcript. */
  blob: z.string().optional(),
  /** Set when the user named the moment. */
  asOf: z.string().optional(),
});

const stamp = { seq: z.int(), at: z.string(), hash: z.string() };
const rowSchema = z.discriminatedUnion("type", [
  startedSchema.extend(stamp),
  requestSchema.extend(stamp),
  verdictSchema.extend(stamp),
]);
const TYPES = new Set(["run-started", "review-requested", "verdict"]);

export type RunEntry = (z.infer<typeof startedSchema> | z.infer<typeof requestSchema> | z.infer<typeof verdictSchema>) &
  Entry;

type Stamped<T extends z.ZodType> = z.infer<T> & { seq: number; at: string; hash: string };

/** What became of a message. */
type Send = Pick<Tracked, "state" | "reason"> & { tracked?: Tracked };

type Request = Stamped<typeof requestSchema> & { send: Send };
type RecordedVerdict = Stamped<typeof verdictSchema>;

export interface Run extends Stamped<typeof startedSchema> {
  send: Send;
  requests: Request[];
  /** Oldest first. */
  verdicts: RecordedVerdict[];
  /** Requests that have had no answer, and that no later answer has overtaken. */
  unanswered: Request[];
}

/** Oldest first. */
export function runsIn(rows: Row[]): Run[] {
  const effects = effectsIn(rows);
  const sendOf = (effect: string | undefined): Send => {
    if (effect === undefined) return { state: "done" };
    const tracked = effects.get(effect);
    return tracked
      ? { state: tracked.state, reason: tracked.reason, tracked }
      : { state: "failed", reason: "foreman ended before it began to send" };
  };
  const runs = new Map<string, Run>();
  for (const candidate of rows) {
    const row = TYPES.has(candidate.type) ? rowSchema.safeParse(candidate).data : undefined;
    const run = row && runs.get(row.run);
    if (row?.type === "run-started")
      runs.set(row.run, { ...row, send: sendOf(row.effect), requests: [], verdicts: [], unanswered: [] });
    else if (run && row.type === "review-requested") {
      const request = { ...row, send: sendOf(row.effect) };
      run.requests.push(request);
      run.unanswered.push(request);
    } else if (run && row.type === "verdict") {
      run.verdicts.push(row);
      // Only a verdict with a blob is the checker's own answer.
      if (row.blob) run.unanswered = [];
    }
  }
  return [...runs.values()];
}

export function runIn(runs: Run[], id: string): Run {
  const run = runs.find((each) => each.run === id.trim().toLowerCase());
  if (run) return run;
  throw refuse(`there is no run ${id}`, [], "See `foreman run list`.");
}

function standingOf({ send, requests, verdicts }: Run): { state: RunState; reason?: string } {
  if (send.state !== "done") return { state: send.state === "executing" ? "sending" : send.state, reason: send.reason };
  const request = requests.at(-1);
  const verdict = verdicts.at(-1);
  if (request && request.seq > (verdict?.seq ?? 0)) return { state: "checking", reason: `${request.name} was asked` };
  return verdict ? { state: verdict.verdict, reason: verdict.summary } : { state: "sent" };
}

export const summaryOf = (run: Run): RunSummary => ({
  run: run.run,
  bot: run.id,
  task: run.task,
  spec: run.spec ?? null,
  startedAt: run.at,
  ...standingOf(run),
});

/** A run's approval stands until a checker says otherwise. A check that could not run takes nothing back. */
export function approvalOf({ id, verdicts, requests }: Run): Approval | undefined {
  const verdict = verdicts.findLast((each) => each.verdict !== "Partial");
  const request = requests.find(({ review }) => review === verdict?.review);
  if (verdict?.verdict !== "approve" || !request) return undefined;
  return { bot: id, through: Date.parse(request.through), at: Date.parse(verdict.asOf ?? verdict.at) };
}
