// A coding agent's session log, boiled down to its steps. It is plain data, so that reading can stop and go on later.
import { crc32 } from "node:zlib";
import { clip, oneLine, plain } from "../../text/plain.ts";

export interface Step {
  /**
   * `prompt`: a person's request. `break`: a person interrupted, or ran a command of the agent's own.
   * `begin` and `end`: a turn that no person started; a turn that ended normally. `retry`: an error that it will try past.
   */
  kind: "prompt" | "break" | "begin" | "text" | "tool" | "question" | "approval" | "retry" | "error" | "end";
  id: string;
  at: number | null;
  line: number;
  /** Masked. */
  text: string;
  /** Said on the way, with more of the turn to come. */
  midTurn?: boolean;
  /** A subagent did it. */
  aside?: boolean;
  /** A card that stays open after its turn has ended. */
  outlasts?: boolean;
  /** A digest of its words as written, until their second copy has been passed over. */
  twin?: number;
  /** Of a call, and later of its result too. Equal digests are one call with one result. */
  digest?: number;
  closed?: { at: number | null; status: "done" | "failed" | "dismissed" };
}

export interface Log {
  id?: string;
  /** The session whose subagent this is. Empty when that is not said. */
  parent?: string;
  cwd?: string;
  /** A name that a person gave it; one that the agent did; its first request. */
  name?: string;
  title?: string;
  task?: string;
  steps: Step[];
  /** Older steps were dropped. */
  cut?: boolean;
}

/** Where a row stands. */
export type Spot = Pick<Step, "id" | "at" | "line" | "aside">;

const MAX_STEPS = 5000;
const HEAD = 1500;
const TAIL = 1500;
const GIST = 200;
const UNTIDY = /[^ -~]|^ | $| {2}/;
/** Calls are answered within this many steps, however many run side by side. */
const PENDING_WITHIN = 200;
/** They look again at something that is running, so the same answer each time is no loop. */
const POLLS = /^(?:write_stdin|wait|wait_agent|sleep|BashOutput|TaskOutput|TaskList|Monitor|ScheduleWakeup)$/;
const SLEEPS = /(?:^|[\s;&])sleep \d/;

const isCall = ({ kind }: Pick<Step, "kind">) => kind === "tool" || kind === "question" || kind === "approval";

/** Masked whole, then cut to its ends: a question is most often the last thing said. */
export function wordsOf(text: string): string {
  const words = plain(text).trim();
  // Joining makes a new string, where a slice would keep the whole row in memory.
  return words.length <= HEAD + TAIL
    ? words
    : [clip(words, HEAD), words.slice(-TAIL).replace(/^\S{0,40}/u, "")].join("\n");
}

type More = Pick<Step, "midTurn" | "outlasts" | "twin" | "digest">;

/** Every field is written out, since steps that are all of one shape are quicker to make and to read. */
function stepOf(kind: Step["kind"], { id, at, line, aside }: Spot, text: string, more: More): Step {
  const { midTurn, outlasts, twin, digest } = more;
  return { kind, id, at, line, aside, text, midTurn, outlasts, twin, digest, closed: undefined };
}

export function add(log: Log, kind: Step["kind"], spot: Spot, text = "", more: More = {}): void {
  const { steps } = log;
  const last = steps.at(-1);
  // An error or an interruption has ended the turn already, and differently.
  if (
    kind === "end" &&
    (!last || last.kind === "end" || last.kind === "error" || last.kind === "break") &&
    last?.aside === spot.aside
  )
    return;
  if (kind === "end" && last?.kind === "retry") last.kind = "error";
  else {
    if (last?.kind === "text" && !spot.aside) last.midTurn = kind === "end" ? false : isCall({ kind }) || last.midTurn;
    steps.push(stepOf(kind, spot, wordsOf(text), more));
  }
  if (!spot.aside && (kind === "prompt" || kind === "break" || kind === "end" || kind === "error")) {
    for (const step of steps.slice(-PENDING_WITHIN, -1))
      if (isCall(step) && !step.aside && !(step.outlasts && kind === "end"))
        step.closed ??= { at: spot.at, status: "dismissed" };
  }
  if (kind === "prompt" && !spot.aside) log.task ??= oneLine(steps.at(-1)?.text ?? "", 80);
  if (steps.length > MAX_STEPS * 1.2) Object.assign(log, { steps: steps.slice(-MAX_STEPS), cut: true });
}

/** `input` is the whole of what the tool was given, and `gist` the part of it worth showing. */
export function addTool(log: Log, spot: Spot, name: string, input: string, gist: string): void {
  // All of it is masked below, with the name. Only what is to be cut or cleaned has to be masked before that too.
  const shown = gist.length <= GIST && !UNTIDY.test(gist) ? gist : oneLine(plain(gist.slice(0, 4000)), GIST);
  const polls = POLLS.test(name) || SLEEPS.test(shown);
  add(log, "tool", spot, `${name}: ${shown}`, { digest: crc32(polls ? spot.id : input) });
}

export function close(
  log: Log,
  id: string,
  at: number | null,
  status: NonNullable<Step["closed"]>["status"],
  result: string,
): void {
  const { steps } = log;
  for (let index = steps.length - 1; index >= Math.max(0, steps.length - PENDING_WITHIN); index--) {
    const step = steps[index];
    if (step?.id !== id || !isCall(step)) continue;
    step.closed = { at, status };
    step.digest = crc32(result, step.digest);
    return;
  }
}
