// One request to a checker, and its verdict. Whatever keeps a check from running gives Partial, which passes nothing.
import { setTimeout as sleep } from "node:timers/promises";
import { refuse } from "../errors.ts";
import { putBlob } from "../ledger/blobs.ts";
import type { Event } from "../model/event.ts";
import type { Verdict } from "../model/records.ts";
import { SECOND, duration, iso } from "../model/time.ts";
import { unmaskedText } from "../sources/grok/entry.ts";
import { entryOf } from "../sources/retained/history.ts";
import type { SpecView } from "../spec/list.ts";
import { oneLine, plain, plainDeep } from "../text/plain.ts";
import { type Answer, type Heard, hear } from "./answer.ts";
import { type Crewroom, type Member, hazardsIn } from "./chat.ts";
import { deliver, newToken } from "./deliver.ts";
import type { Run, RunEntry } from "./fold.ts";
import { isMarked, reviewMarker, reviewMessage } from "./messages.ts";

export interface VerifyOptions {
  checker?: string;
  waitMs: number;
  approve: boolean;
  now?: number;
  progress(words: string): void;
}

/** A checker's whole answer, and where it stands in the transcript. */
export interface Answered extends Pick<Answer, "summary"> {
  findings: NonNullable<Answer["findings"]>;
  evidence: { entry: string; path: string; line: number };
}

export interface Verified extends Partial<Omit<Answered, "summary">> {
  run: string;
  verdict: Verdict;
  summary: string;
  /** Why the verdict is Partial. */
  reason?: string;
  checker: string;
  spec: number | null;
  /** It answers an earlier request, and nothing was sent. */
  late: boolean;
}

/** What is to be checked. */
interface Case {
  run: string;
  worker: string;
  spec?: SpecView;
  task?: string;
  evidence: Event[];
  /** Rows that go into the ledger with the request. */
  rows: RunEntry[];
}

const FIRST_PAUSE = 250;
const LONGEST_PAUSE = 15 * SECOND;

function heardIn(events: Event[], checker: string, token: string): Heard {
  // The token is new, so a reply that bears it came after the request, even if that has scrolled out of sight.
  const start = events.findIndex((event) => isMarked(event, reviewMarker(token)));
  const heard = hear(events.slice(start + 1), checker, token, (event) => unmaskedText(entryOf(event)));
  return start < 0 && heard.status === "unreadable" && !heard.final ? { status: "silent" } : heard;
}

async function awaitAnswer(
  room: Crewroom,
  checker: Member,
  token: string,
  { waitMs, progress }: VerifyOptions,
): Promise<Extract<Heard, { status: "answered" }> | string> {
  const start = performance.now();
  for (let pause = FIRST_PAUSE; ; pause = Math.min(LONGEST_PAUSE, pause * 1.6)) {
    const events = await room.read(checker.id);
    const heard = "error" in events ? undefined : heardIn(events, checker.id, token);
    if (heard?.status === "answered") return heard;
    const left = waitMs - (performance.now() - start);
    if (heard?.status === "unreadable" && (heard.final || left <= 0))
      return `the answer of ${checker.name} is unreadable: ${heard.reason}`;
    if (left <= 0)
      return "error" in events
        ? `the chat of ${checker.name} could not be read: ${events.error}`
        : `no answer from ${checker.name} in ${duration(waitMs)}`;
    progress(`Waiting for ${checker.name}: ${duration(waitMs - left)} of ${duration(waitMs)}`);
    await sleep(Math.min(pause, left));
  }
}

export async function record(
  { session: { ledger } }: Crewroom,
  { run, spec, rows = [] }: Pick<Case, "run" | "spec"> & Partial<Case>,
  { checker, review, late = false, now }: { checker: string; review?: string; late?: boolean; now?: number },
  outcome: Extract<Heard, { status: "answered" }> | string,
): Promise<Verified> {
  const answered =
    typeof outcome === "string"
      ? undefined
      : plainDeep<Answered>({
          summary: outcome.answer.summary,
          findings: outcome.answer.findings ?? [],
          evidence: { entry: outcome.event.id, path: outcome.event.path, line: outcome.event.line },
        });
  const given = typeof outcome === "string" ? "partial" : outcome.answer.verdict;
  const verdict = given === "partial" ? "Partial" : given;
  const summary = oneLine(typeof outcome === "string" ? plain(outcome) : answered?.summary || "(no summary)", 500);
  const row: RunEntry = {
    type: "verdict",
    run,
    verdict,
    summary,
    checker,
    review,
    blob: answered && putBlob(ledger.dataDir, answered),
    asOf: now === undefined ? undefined : iso(now),
  };
  await ledger.append(...rows, row);
  return {
    ...answered,
    run,
    verdict,
    summary,
    reason: verdict === "Partial" ? summary : undefined,
    checker,
    spec: spec?.id ?? null,
    late,
  };
}

/** An answer that came after its request was given up on. The newest request's counts first. */
export async function lateAnswer(
  room: Crewroom,
  run: Run,
  spec: SpecView | undefined,
  { now }: VerifyOptions,
): Promise<Verified | undefined> {
  const threads = new Map<string, Awaited<ReturnType<Crewroom["read"]>>>();
  for (const { id, name, review } of run.unanswered.toReversed()) {
    const events = threads.get(id) ?? (await room.read(id));
    threads.set(id, events);
    const heard = "error" in events ? undefined : heardIn(events, id, review);
    if (heard?.status === "answered")
      return record(room, { run: run.run, spec }, { checker: name, review, late: true, now }, heard);
  }
  return undefined;
}

export async function ask(room: Crewroom, checker: Member, matter: Case, options: VerifyOptions): Promise<Verified> {
  const { run, worker, spec, task, evidence, rows } = matter;
  const { id, name } = checker;
  const chat = await room.read(id);
  const by = { checker: name, now: options.now };
  if ("error" in chat) return record(room, matter, by, `the chat of ${name} could not be read: ${chat.error}`);
  const hazards = hazardsIn(chat, checker);
  if (hazards.length > 0 && !options.approve)
    throw refuse(
      "this needs a person's approval",
      hazards,
      "Nothing was sent. Answer the card in the app, or add --approve.",
    );

  const review = newToken();
  const through = iso(
    evidence.reduce((latest, { at }) => Math.max(latest, at ?? 0), task === undefined ? 0 : Date.now()),
  );
  const message = reviewMessage({ token: review, worker, task, spec, evidence });
  const approved = hazards.length > 0 ? hazards : undefined;
  const sent = await deliver(room, checker, message, (effect): RunEntry[] => [
    ...rows,
    { type: "review-requested", run, review, id, name, effect, through, approved },
  ]);
  const outcome =
    sent.state === "done"
      ? await awaitAnswer(room, checker, review, options)
      : `the send to ${name} ${sent.state === "failed" ? "failed" : "is uncertain"}: ${sent.reason}`;
  return record(room, { run, spec }, { ...by, review }, outcome);
}
