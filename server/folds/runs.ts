// Runs and their verdicts, as a fold over the ledger. Pure.
import * as z from "zod";
import { refuse } from "../errors.ts";
import { type Tracked, effectsIn } from "../ledger/effects.ts";
import type { Entry, Row } from "../ledger/row.ts";
import type { Approval, RunState, RunSummary } from "../model/records.ts";

/** Where a local run works. */
const placeSchema = z.object({
  agent: z.string(),
  model: z.string().optional(),
  repo: z.string(),
  /** The branch that it is to be merged into, if the repository was on one. */
  into: z.string().optional(),
  /** The commit that its diff is counted from. */
  base: z.string(),
  /** The commit that it starts from, where that holds earlier work which counts as its own. */
  start: z.string().optional(),
  /** Who made that earlier work. */
  vendors: z.array(z.string()).optional(),
  /** Of its commits. */
  subject: z.string().optional(),
  branch: z.string(),
  worktree: z.string(),
  /** The blob of all that a new session has to be told. */
  brief: z.string(),
  /** The blob of what it is held to beyond any spec entry. */
  contract: z.string().optional(),
});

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
  /** The effect that sends the task. A local run, and one that checks a claim, send none. */
  effect: z.string().optional(),
  local: placeSchema.optional(),
  /** What a person's --approve let through. */
  approved: z.array(z.string()).optional(),
});

const diffSchema = z.object({
  base: z.string(),
  head: z.string(),
  tree: z.string(),
  /** The tree that was shown in its place, where a merged result was checked. */
  merged: z.string().optional(),
});

const requestSchema = z.object({
  type: z.literal("review-requested"),
  run: z.string(),
  /** The token. */
  review: z.string(),
  /** The checker. */
  id: z.string(),
  name: z.string(),
  /** Unset for a local checker. */
  effect: z.string().optional(),
  /** The commits whose difference it shows, for a local run. */
  diff: diffSchema.optional(),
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

/** A step of a local run. */
const stepSchema = z.object({
  type: z.literal("run-state"),
  run: z.string(),
  state: z.enum(["queued", "running", "waiting", "finished", "stopped", "failed", "checking", "merged", "cleaned"]),
  reason: z.string().optional(),
  /** Why it was stopped, or why it was queued again. */
  cause: z.enum(["person", "interrupt", "silence", "deadline", "rework"]).optional(),
  /** The agent's own id for the conversation. */
  session: z.string().optional(),
  /** The commit that holds its work. */
  head: z.string().optional(),
});

const stamp = { seq: z.int(), at: z.string(), hash: z.string() };
const rowSchema = z.discriminatedUnion("type", [
  startedSchema.extend(stamp),
  requestSchema.extend(stamp),
  verdictSchema.extend(stamp),
  stepSchema.extend(stamp),
]);
const TYPES = new Set(["run-started", "review-requested", "verdict", "run-state"]);

export type RunEntry = z.infer<typeof startedSchema | typeof requestSchema | typeof verdictSchema | typeof stepSchema> &
  Entry;
export type Place = z.infer<typeof placeSchema>;
export type Diff = z.infer<typeof diffSchema>;
export type Step = Stamped<typeof stepSchema>;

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
  /** Oldest first. A hosted run has none. */
  steps: Step[];
  /** It was under way or being checked, and no foreman is left at it. The ledger cannot know that: see `withLiveness`. */
  isLost?: boolean;
}

export type LocalRun = Run & { local: Place };

export const isLocalRun = (run: Run): run is LocalRun => run.local !== undefined;

/** Checking it and cleaning up change nothing of how a run went. */
export const lastStep = ({ steps }: Run): Step | undefined =>
  steps.findLast(({ state }) => state !== "checking" && state !== "cleaned");

export const isMerged = (run: Run): boolean => lastStep(run)?.state === "merged";

export const isCleaned = ({ steps }: Run): boolean => steps.some(({ state }) => state === "cleaned");

/** A local run has no step at all if a crash tore the row that queued it. */
export const isUnderWay = (run: Run): boolean =>
  (isLocalRun(run) && run.steps.length === 0) || ["queued", "running", "waiting"].includes(lastStep(run)?.state ?? "");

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
      runs.set(row.run, { ...row, send: sendOf(row.effect), requests: [], verdicts: [], unanswered: [], steps: [] });
    else if (run && row.type === "review-requested") {
      const request = { ...row, send: sendOf(row.effect) };
      run.requests.push(request);
      run.unanswered.push(request);
    } else if (run && row.type === "verdict") {
      run.verdicts.push(row);
      // Only a verdict with a blob is the checker's own answer.
      if (row.blob) run.unanswered = [];
    } else if (run && row.type === "run-state") run.steps.push(row);
  }
  return [...runs.values()];
}

export function runIn(runs: Run[], id: string): Run {
  const run = runs.find((each) => each.run === id.trim().toLowerCase());
  if (run) return run;
  throw refuse(`there is no run ${id}`, [], "See `foreman run list`.");
}

function standingOf(run: Run): { state: RunState; reason?: string } {
  const { send, requests, verdicts, isLost } = run;
  if (isLost && isUnderWay(run)) return { state: "lost", reason: "its supervisor died" };
  if (send.state !== "done") return { state: send.state === "executing" ? "sending" : send.state, reason: send.reason };
  const request = requests.at(-1);
  const verdict = verdicts.at(-1);
  const step = run.steps.findLast(({ state }) => state !== "cleaned");
  const checking = (reason?: string): ReturnType<typeof standingOf> =>
    isLost ? { state: "Partial", reason: "its check ended with no verdict" } : { state: "checking", reason };
  if (step && step.state !== "cleaned" && step.seq > Math.max(request?.seq ?? 0, verdict?.seq ?? 0))
    return step.state === "checking" ? checking(step.reason) : { state: step.state, reason: step.reason };
  if (request && request.seq > (verdict?.seq ?? 0)) return checking(`${request.name} was asked`);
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

/** A hosted checker may yet answer with no foreman at hand. */
export function isCheckedHere(run: Run): boolean {
  const request = run.requests.at(-1);
  const isHosted = request?.effect !== undefined && request.seq > (run.steps.at(-1)?.seq ?? 0);
  return isLocalRun(run) && !isHosted && standingOf(run).state === "checking";
}

/** A run's approval stands until a checker says otherwise. A check that could not run takes nothing back. */
export function approvalOf({ id, run, local, verdicts, requests }: Run): Approval | undefined {
  const verdict = verdicts.findLast((each) => each.verdict !== "Partial");
  const request = requests.find(({ review }) => review === verdict?.review);
  if (verdict?.verdict !== "approve" || !request) return undefined;
  const at = Date.parse(verdict.asOf ?? verdict.at);
  return { bot: id, ...(local && { run }), through: Date.parse(request.through), at };
}
