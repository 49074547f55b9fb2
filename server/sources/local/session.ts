// A session's steps as events, with its subagents folded in. Pure.
import { posix } from "node:path";
import { crc32 } from "node:zlib";
import type { Event } from "../../model/event.ts";
import { MINUTE } from "../../model/time.ts";
import { oneLine } from "../../text/plain.ts";
import type { Log, Step } from "./log.ts";

export interface Located {
  path: string;
  log: Log;
}

/** A subagent that outlives its parent's turn, and has been silent this long, was most likely ended with it. */
export const BACKGROUND_SILENCE = 5 * MINUTE;

type Shape = Pick<Event, "kind" | "by" | "status">;

const SHAPES: Record<Step["kind"], Shape> = {
  prompt: { kind: "text", by: "person", status: "done" },
  break: { kind: "end", by: "person", status: "done" },
  begin: { kind: "notice", by: "product", status: "done" },
  text: { kind: "text", by: "bot", status: "done" },
  tool: { kind: "tool", by: "bot", status: "open" },
  question: { kind: "question", by: "bot", status: "open" },
  approval: { kind: "approval", by: "bot", status: "open" },
  retry: { kind: "error", by: "bot", status: "open" },
  error: { kind: "error", by: "bot", status: "done" },
  end: { kind: "end", by: "bot", status: "done" },
};

function statusOf({ kind }: Step, closed: Step["closed"]): Event["status"] {
  if (!closed) return SHAPES[kind].status;
  if (kind === "tool") return closed.status === "failed" ? "failed" : "done";
  return closed.status === "done" ? "answered" : "dismissed";
}

function eventOf(step: Step, thread: string, path: string, cutoff: number): Event {
  const { kind, by } = SHAPES[step.kind];
  const closed = (step.closed?.at ?? 0) <= cutoff ? step.closed : undefined;
  const { id, at, line, text, midTurn, digest } = step;
  const author = by === "bot" ? { id: thread, name: "" } : undefined;
  return {
    id,
    thread,
    at,
    kind,
    by,
    status: statusOf(step, closed),
    author,
    text,
    midTurn,
    digest,
    changedAt: closed?.at ?? undefined,
    onLocalMachine: true,
    path,
    line,
    stored: "",
  };
}

function until(steps: Step[], cutoff: number): Step[] {
  const end = cutoff === Infinity ? -1 : steps.findIndex(({ at }) => at !== null && at > cutoff);
  return end < 0 ? steps : steps.slice(0, end);
}

/** A subagent speaks to its parent and not to a person, so only its tool calls count: they show that work goes on. */
function asideOf({ path, log }: Located, thread: string, cutoff: number): { events: Event[]; unfinished: boolean } {
  const steps = until(log.steps, cutoff).filter(({ aside }) => aside);
  const own = crc32(path);
  const events = steps
    .filter(({ kind, at }) => kind === "tool" && at !== null)
    .map((step) => ({
      ...eventOf(step, thread, path, cutoff),
      text: `subagent ${step.text}`,
      digest: (step.digest ?? 0) ^ own,
    }));
  const last = steps.at(-1);
  return { events, unfinished: last?.kind === "tool" || last?.midTurn === true };
}

export function eventsOf(thread: string, main: Located, subagents: Located[], now: number, cutoff: number): Event[] {
  const own = until(main.log.steps, cutoff)
    .filter(({ aside }) => !aside)
    .map((step) => eventOf(step, thread, main.path, cutoff));
  const [first] = own;
  if (first && main.log.cut) first.afterGap = true;
  const asides = [main, ...subagents].map((located) => asideOf(located, thread, cutoff));
  const theirs = asides.flatMap(({ events }) => events).toSorted((a, b) => (a.at ?? 0) - (b.at ?? 0));
  if (theirs.length === 0) return own;

  const merged: Event[] = [];
  let next = 0;
  /** Takes the subagents' calls up to a moment. Where the parent's turn was over, it is over again after them. */
  function fold(upTo: number, stillRunning: boolean): void {
    const before = merged.findLast(({ by }) => by !== "product");
    for (let event = theirs[next]; event && (event.at ?? 0) < upTo; event = theirs[++next]) {
      // What failed or asked stays the last word, whatever runs on in the background.
      if (before?.kind !== "error" && (before?.status !== "open" || before.kind === "tool")) merged.push(event);
    }
    const last = merged.at(-1);
    if (before?.kind === "end" && last && last.kind === "tool" && !stillRunning)
      merged.push({ ...last, kind: "end", status: "done", text: "" });
  }
  for (const event of own) {
    fold(event.at ?? 0, false);
    merged.push(event);
  }
  const isRunning = ({ events, unfinished }: (typeof asides)[number]) =>
    unfinished && now - (events.at(-1)?.at ?? 0) < BACKGROUND_SILENCE;
  fold(Infinity, asides.some(isRunning));
  return merged;
}

/** The latest time in them, also of a step that makes no event. No cutoff after it leaves anything out. */
export function lastMomentOf(logs: Located[]): number {
  let last = 0;
  for (const { log } of logs) for (const { at, closed } of log.steps) last = Math.max(last, at ?? 0, closed?.at ?? 0);
  return last;
}

/** "project: task". A worktree counts as its project. */
export function nameOf({ cwd = "", name, title, task }: Log): string {
  const project = posix.basename(cwd.replaceAll("\\", "/").replace(/\/\.claude\/worktrees\/.*/, ""));
  return [project, name ?? title ?? task].flatMap((part) => (part ? oneLine(part, 80) : [])).join(": ") || "a session";
}
