// One request to a checker, and the wait for its answer.
import { setTimeout as sleep } from "node:timers/promises";
import { argumentLimits } from "../account/limits.ts";
import { refuse } from "../errors.ts";
import type { Diff, Run, RunEntry } from "../folds/runs.ts";
import type { Event } from "../model/event.ts";
import { SECOND, duration, iso } from "../model/time.ts";
import { unmaskedText } from "../sources/grok/entry.ts";
import { entryOf } from "../sources/retained/history.ts";
import { type Heard, hear } from "./answer.ts";
import { type Crewroom, type Member, hazardsIn } from "./chat.ts";
import { deliver } from "./deliver.ts";
import { newToken } from "./ids.ts";
import { isMarked, reviewMarker } from "./messages.ts";
import { type Result, type Verified, record } from "./verdict.ts";

export interface VerifyOptions {
  checker?: string;
  /** Unset: five minutes for a hosted checker, and the deadline of any run for a local one. */
  waitMs?: number;
  approve: boolean;
  now?: number;
  progress: (words: string) => void;
}

interface Case {
  run: string;
  spec?: number;
  message: (token: string, maxBytes: number) => string;
  diff?: Diff;
  /** An approval covers what the worker had said up to this moment. */
  through: number;
  /** Rows that go into the ledger with the request. */
  rows: RunEntry[];
}

const USUAL_WAIT = 300 * SECOND;
const FIRST_PAUSE = 250;
const LONGEST_PAUSE = 15 * SECOND;

const unread = ({ name }: Member, error: string) => `the chat of ${name} could not be read: ${error}`;

function heardIn(events: Event[], checker: string, token: string): Heard {
  // The token is new, so a reply that bears it came after the request, even if that has scrolled out of sight.
  const start = events.findIndex((event) => isMarked(event, reviewMarker(token)));
  const heard = hear(events.slice(start + 1), checker, token, (event) => unmaskedText(entryOf(event)));
  return start < 0 && heard.status === "unreadable" && !heard.final ? { status: "silent" } : heard;
}

/** What the check comes to if it ends now, and whether waiting could still change that. */
async function look(room: Crewroom, checker: Member, token: string, waitMs: number) {
  const events = await room.read(checker.id);
  if ("error" in events) return { result: unread(checker, events.error), final: false };
  const heard = heardIn(events, checker.id, token);
  if (heard.status === "answered") return { result: heard, final: true };
  if (heard.status === "silent")
    return { result: `no answer from ${checker.name} in ${duration(waitMs)}`, final: false };
  return { result: `the answer of ${checker.name} is unreadable: ${heard.reason}`, final: heard.final };
}

async function awaitAnswer(room: Crewroom, checker: Member, token: string, options: VerifyOptions): Promise<Result> {
  const { waitMs = USUAL_WAIT, progress } = options;
  const deadline = performance.now() + waitMs;
  for (let pause = FIRST_PAUSE; ; pause = Math.min(LONGEST_PAUSE, pause * 1.6)) {
    const { result, final } = await look(room, checker, token, waitMs);
    const left = deadline - performance.now();
    if (final || left <= 0) return result;
    progress(`Waiting for ${checker.name}: ${duration(waitMs - left)} of ${duration(waitMs)}`);
    await sleep(Math.min(pause, left));
  }
}

/** Records an answer that came after its request was given up on. The newest request's counts first. */
export async function lateVerdict(room: Crewroom, run: Run, { now }: VerifyOptions): Promise<Verified | undefined> {
  const chats = new Map<string, Awaited<ReturnType<Crewroom["read"]>>>();
  for (const { id, name: checker, review } of run.unanswered.toReversed()) {
    const events = chats.get(id) ?? (await room.read(id));
    chats.set(id, events);
    const heard = "error" in events ? undefined : heardIn(events, id, review);
    if (heard?.status === "answered")
      return record(room.session.ledger, { run: run.run, spec: run.spec, checker, review, late: true, now }, heard);
  }
  return undefined;
}

export async function ask(room: Crewroom, checker: Member, matter: Case, options: VerifyOptions): Promise<Verified> {
  const { ledger, program } = room.session;
  const { run, spec, diff, through, rows } = matter;
  const { id, name } = checker;
  const subject = { run, spec, checker: name, now: options.now };

  const chat = await room.read(id);
  if ("error" in chat) return record(ledger, subject, unread(checker, chat.error), rows);
  const hazards = hazardsIn(chat, checker);
  const approved = hazards.length > 0 ? hazards : undefined;
  if (approved && !options.approve)
    throw refuse(
      "this needs a person's approval",
      hazards,
      "Nothing was sent. Answer the card in the app, or add --approve.",
    );

  const review = newToken();
  const { argumentBytes } = argumentLimits(program);
  const message = matter.message(review, argumentBytes);
  if (diff && Buffer.byteLength(message) > argumentBytes)
    return record(ledger, subject, `the diff is too long for a message to ${name}: it takes a local checker`);
  const sent = await deliver(room, checker, message, (effect): RunEntry[] => [
    ...rows,
    { type: "review-requested", run, review, id, name, effect, diff, through: iso(through), approved },
  ]);
  const result =
    sent.state === "done"
      ? await awaitAnswer(room, checker, review, options)
      : `the send to ${name} ${sent.state === "failed" ? "failed" : "is uncertain"}: ${sent.reason}`;
  return record(ledger, { ...subject, review }, result);
}
