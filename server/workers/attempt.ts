// One agent process, from its start to its end, under the watchdog and within reach of a person.
import { setTimeout as sleep } from "node:timers/promises";
import { SECOND } from "../model/time.ts";
import { startWorker } from "./acp.ts";
import { type Reply, type Wish, serveInbox } from "./inbox.ts";
import { describeRequest, isAllowed } from "./permissions.ts";
import { Requests } from "./requests.ts";
import { type Move, type Shop, limitsOf } from "./shop.ts";
import type { Transcript } from "./transcript.ts";
import type { Watchdog } from "./watchdog.ts";
import type { Request, Worker, WorkerOptions } from "./worker.ts";

export const TICK = 50;
/** A longer pause between two ticks is a laptop's sleep, in which the agent could not work either. */
const LONGEST_TICK = 5 * SECOND;
const NUDGE = "You have been silent for a while. If you are stuck, say on what. Otherwise go on with the task.";
const DENIED = "That request was denied. Go on without it, or say why you cannot.";
/** Of turns that a denial ended with no person to see it. */
const MAX_DENIALS = 3;

export interface Attempt extends Pick<WorkerOptions, "launch" | "cwd" | "env" | "session" | "processFile"> {
  run: string;
  /** What to say, given whether the agent remembers what went before. */
  prompt: (resumed: boolean) => string;
  allow: string[];
  /** A checker may only read, and nobody is asked on its behalf. */
  isChecker: boolean;
  transcript: Transcript;
  watchdog: Watchdog;
  signal: AbortSignal;
  record: (move: Move) => Promise<void>;
}

export type Ending = Move & { retry?: boolean };

export const STOPPED: Ending = { state: "stopped", cause: "person", reason: "a person stopped it" };
export const INTERRUPTED: Ending = { state: "stopped", cause: "interrupt", reason: "foreman was interrupted" };
const CUT_OFF: Record<"silence" | "deadline", Ending> = {
  silence: { state: "stopped", cause: "silence", reason: "it went silent, and stayed so", retry: true },
  deadline: { state: "stopped", cause: "deadline", reason: "it ran past its deadline" },
};

/** Some agents end their turn at a denial, as if cancelled. They are told to go on. */
async function converse(worker: Worker, job: Attempt, denials: { count: number }): Promise<Ending> {
  const ready = await worker.ready;
  if ("how" in ready) return { state: "failed", reason: ready.reason, retry: ready.retry };
  await job.record({ state: "running", session: ready.session });
  job.watchdog.stir();
  let text = job.prompt(ready.resumed);
  for (let turn = 1; ; turn++, text = DENIED) {
    const before = denials.count;
    const end = await worker.prompt(text);
    if (end.how === "failed") return { state: "failed", reason: end.reason, retry: end.retry };
    if (end.how === "ended") return { state: "finished" };
    if (denials.count === before || (job.isChecker && turn > MAX_DENIALS))
      return { state: "failed", reason: "the agent cancelled its own turn" };
  }
}

export async function attempt(shop: Shop, job: Attempt): Promise<Ending> {
  const { run, transcript, watchdog, cwd, allow, isChecker } = job;
  const requests = new Requests(transcript, job.record);
  const denials = { count: 0 };
  let ending: Ending | undefined;
  let fault: { error: unknown } | undefined;
  const fail = (error: unknown) => {
    fault ??= { error };
    return false;
  };

  async function decide(request: Request, withdrawn: AbortSignal): Promise<boolean> {
    watchdog.stir();
    if (ending) return false;
    if (isAllowed(request, { tree: cwd, allow, mayEdit: !isChecker })) return true;
    if (isChecker) transcript.notice(`Denied, since a checker only reads: ${describeRequest(request)}`);
    const isGranted = !isChecker && (await requests.ask(request, withdrawn));
    if (!isGranted) denials.count += 1;
    return isGranted;
  }

  const worker = startWorker({
    ...job,
    onRequest: (request, withdrawn) => decide(request, withdrawn).catch(fail),
    onUpdate(update) {
      if (update.type !== "trouble") watchdog.stir();
      try {
        transcript.take(update);
      } catch (error) {
        fail(error);
      }
    },
  });

  async function grant(wish: Wish): Promise<Reply> {
    if (wish.type === "answer") return requests.answer(wish);
    if (wish.type === "stop") ending = STOPPED;
    else if (requests.isWaiting) return { ok: false, words: "it waits for an answer to a request, and would not hear" };
    else if (isChecker || !(await worker.steer(wish.text)))
      return { ok: false, words: "its agent cannot be steered now" };
    else {
      transcript.write({ kind: "text", by: "person", text: wish.text });
      watchdog.stir();
      await job.record({ state: "running", reason: `Steered: ${wish.text}` });
    }
    return { ok: true, words: "" };
  }

  watchdog.restart();
  const turn = converse(worker, job, denials).then((end) => (ending ??= end), fail);
  try {
    for (let last = performance.now(); !ending && !fault;) {
      await sleep(TICK);
      await serveInbox(shop.ledger.dataDir, run, grant);
      const ms = Math.min(LONGEST_TICK, performance.now() - last);
      last = performance.now();
      const due = requests.isWaiting ? undefined : watchdog.pass(ms);
      if (job.signal.aborted) ending ??= INTERRUPTED;
      else if (due === "steer")
        worker
          .steer(NUDGE)
          .then((heard) =>
            transcript.notice(heard ? "It was silent, and was steered once." : "It is silent, and cannot be steered."),
          )
          .catch(fail);
      else if (due) ending ??= CUT_OFF[due];
    }
  } finally {
    ending ??= { state: "failed" };
    await worker.terminate(limitsOf(shop).graceSeconds * SECOND);
    await turn;
  }
  if (fault) throw fault.error;
  await requests.withdraw();
  transcript.flush(ending.state !== "finished");
  transcript.failOpenCalls();
  return ending;
}
