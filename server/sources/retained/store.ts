import { existsSync, readdirSync, rmSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { toAgent, toRow } from "../../account/shapes.ts";
import { ForemanError } from "../../errors.ts";
import { withLock } from "../../files/lock.ts";
import { makePrivateDir, prepareDataDir, writePrivateJson } from "../../files/private.ts";
import type { Event } from "../../model/event.ts";
import type { Agent, Thread } from "../../model/observation.ts";
import { DAY, MINUTE, SECOND } from "../../model/time.ts";
import { type Held, type Reading, type Trouble, type Window, stampOf } from "../reader.ts";
import { type ThreadState, readState } from "./state.ts";
import { TRANSCRIPT_FILE, Transcript } from "./transcript.ts";

const KEEP_DEPARTED = 30 * DAY;
/** An entry is stamped when it starts, and the roster when it ends. */
const BEHIND_AFTER = MINUTE;
const LOCK = { waitMs: 30 * SECOND, holder: "another foreman" };
const BEHIND = { problem: "the app's copy of this chat is behind", fix: "Open that chat in the app." };
const EMPTIED = {
  error: "the chat came back empty, though it had entries",
  fix: "If it was cleared, its next message mends this.",
};
const TOO_DEEP = { error: "an entry is nested too deeply to keep", fix: "It mends once that entry scrolls away." };

const lastChange = (events: Event[]) =>
  events.reduce((last, { at, changedAt }) => Math.max(last, at ?? 0, changedAt ?? 0), 0);

const hasBots = (roster: Agent[] | null) => roster?.some((agent) => agent.kind === "bot") ?? false;

/** What foreman has seen of one source, under `data/sources/<key>`. Several processes may share it. */
export class Store implements Held {
  roster: Agent[] | null = null;
  observedAt: number | null = null;
  fixture = false;
  readonly #dataDir: string;
  readonly #stateFile: string;
  readonly #dir: string;
  readonly #transcripts = new Map<string, Transcript>();
  #threads = new Map<string, ThreadState>();
  #stateStamp: string | undefined;
  /** The state as this process last wrote it, while no other has written since. */
  #written: string | undefined;

  constructor(dataDir: string, key: string) {
    this.#dataDir = dataDir;
    this.#dir = join(dataDir, "sources", key);
    this.#stateFile = join(this.#dir, "state.json");
  }

  /** The roster on disk, without the cost of the transcripts. */
  savedRoster(): Agent[] {
    return readState(this.#stateFile)?.roster.map((row) => toAgent(row, "bot")) ?? [];
  }

  /** Catches up with the disk. It needs no lock: a row caught half written is read whole the next time. */
  load({ roster, whole }: { roster?: Agent[]; whole?: boolean } = {}): void {
    const stamp = stampOf(this.#stateFile);
    if (stamp !== this.#stateStamp) {
      const state = readState(this.#stateFile);
      this.roster = state?.roster.map((row) => toAgent(row, "bot")) ?? null;
      this.observedAt = state?.observedAt ?? null;
      this.fixture = state?.fixture ?? false;
      this.#threads = new Map(state?.threads.map((thread) => [thread.id, thread]));
      // Stamped by a clock that has since been set back. When that time came, it would pass for a newer reading.
      for (const thread of this.#threads.values()) if ((thread.fetchedAt ?? 0) > Date.now()) delete thread.fetchedAt;
      this.#stateStamp = stamp;
      this.#written = undefined;
    }
    const files = this.#files();
    for (const { id } of roster ?? this.roster ?? []) {
      const transcript = this.#transcript(id);
      transcript.sync(files.get(transcript.name) ?? [], { whole });
    }
  }

  /** How many of its threads are in memory only in part. */
  get trimmed(): number {
    return [...this.#transcripts.values()].filter(({ trimmed }) => trimmed).length;
  }

  /** As a transcript's, for each of them. */
  forget(isSpent: (event: Event) => boolean): (() => void)[] {
    return [...this.#transcripts.values()].map((transcript) => transcript.forget(isSpent));
  }

  /** The numbers of each transcript's files, by its name. */
  #files(): Map<string, number[]> {
    const files = new Map<string, number[]>();
    for (const file of existsSync(this.#dir) ? readdirSync(this.#dir) : []) {
      const [, name, number] = TRANSCRIPT_FILE.exec(file) ?? [];
      if (name)
        files.set(
          name,
          [...(files.get(name) ?? []), Number(number)].toSorted((a, b) => a - b),
        );
    }
    return files;
  }

  #transcript(id: string): Transcript {
    const transcript = this.#transcripts.get(id) ?? new Transcript(this.#dir, id);
    this.#transcripts.set(id, transcript);
    return transcript;
  }

  thread(id: string): ReturnType<Held["thread"]> {
    const transcript = this.#transcripts.get(id);
    const state = this.#threads.get(id);
    if (!transcript?.path || !state) return undefined;
    return { events: transcript.events(), readAt: state.readAt, stamp: transcript.torn ? undefined : state.stamp };
  }

  /** A thread as it stood at `cutoff`. */
  threadAt(id: string, cutoff: number): Thread {
    const transcript = this.#transcript(id);
    const { readAt = null, asOf, problem, fix, lastActivityAt = 0 } = this.#threads.get(id) ?? {};
    const { path } = transcript;
    const unread = { events: [], readAt: null };
    if (!path || readAt === null) return { ...unread, problem: problem ?? "it has not been read yet", fix };

    const newest = lastChange(transcript.events());
    const isBehind = lastActivityAt - newest > BEHIND_AFTER;
    // An empty copy of a chat in which something has happened says nothing at all.
    if (isBehind && transcript.events().length === 0) return { ...unread, ...BEHIND };
    const thread = { events: transcript.events(cutoff), path, readAt };
    const isInGap = cutoff < newest && transcript.events().find(({ at }) => (at ?? 0) > cutoff)?.afterGap;
    if (isInGap && thread.events.length === 0) return { ...unread, problem: "its entries from then were never seen" };
    const limit = isBehind && newest > 0 ? { asOf: newest, ...BEHIND } : { asOf, problem, fix };
    return cutoff < (limit.asOf ?? -Infinity) ? thread : { ...thread, ...limit };
  }

  /** Retains a reading that began at `fetchedAt` by the machine's clock, and counts as seen at `seenAt`. */
  async take(reading: Reading, fetchedAt: number, seenAt: number): Promise<void> {
    prepareDataDir(this.#dataDir);
    makePrivateDir(this.#dir);
    await withLock(join(this.#dir, "lock"), LOCK, () => {
      this.load({ roster: reading.roster });
      if (hasBots(this.roster) && !hasBots(reading.roster) && !reading.confirmed) {
        throw new ForemanError(
          "the roster came back empty, which the host sometimes does for a while",
          `Try again later. If every bot really is gone, delete ${this.#stateFile}.`,
        );
      }
      const threads = reading.roster.map(({ id }) => ({
        ...this.#takeThread(id, reading.threads.get(id), fetchedAt, seenAt),
        lastActivityAt: reading.lastActivity?.get(id),
      }));
      // A reading is only as new as its start: the machine may have slept in the middle of it.
      const observedAt = (reading.partial ? this.observedAt : reading.horizon?.at) ?? Math.min(seenAt, fetchedAt);
      const fixture = reading.fixture ?? false;
      const state = { version: 1, observedAt, fixture, roster: reading.roster.map(toRow), threads };
      const written = JSON.stringify(state);
      if (written === this.#written) return;
      writePrivateJson(this.#stateFile, state);
      this.#written = written;
      Object.assign(this, { roster: reading.roster, observedAt, fixture });
      this.#threads = new Map(threads.map((thread) => [thread.id, thread]));
      this.#stateStamp = stampOf(this.#stateFile);
      this.#forgetDeparted();
    });
  }

  #takeThread(id: string, news: Window | Trouble | undefined, fetchedAt: number, seenAt: number): ThreadState {
    const before = this.#threads.get(id) ?? { id, readAt: null };
    // Another process may have read it since, and an older window would undo what that one saw.
    const overtaken = before.fetchedAt !== undefined && before.fetchedAt > fetchedAt && before.fetchedAt <= Date.now();
    if (!news || overtaken) return before;
    // It is judged as of the last reading that had no fault to find with it.
    const failed = ({ error, fix }: Trouble): ThreadState => {
      const asOf = before.asOf ?? this.observedAt ?? undefined;
      return { ...before, stamp: undefined, asOf, problem: error, fix };
    };
    if ("error" in news) return failed(news);
    const { entries, truncated, seenAt: readAt = seenAt, ...known } = news;
    const transcript = this.#transcript(id);
    if (entries.length === 0 && transcript.events().length > 0) return failed(EMPTIED);
    try {
      transcript.merge(entries, truncated, readAt);
    } catch (error) {
      if (error instanceof RangeError) return failed(TOO_DEEP);
      throw error;
    }
    return { id, readAt, fetchedAt, ...known };
  }

  #forgetDeparted(): void {
    for (const [id, { path }] of this.#transcripts) {
      if (this.#threads.has(id)) continue;
      // Its days count from now, not from its last entry: a list that lags may drop a bot for a moment.
      if (path && existsSync(path)) utimesSync(path, new Date(), new Date());
      this.#transcripts.delete(id);
    }
    const present = new Set([...this.#transcripts.values()].map((transcript) => transcript.name));
    for (const [name, numbers] of this.#files()) {
      if (present.has(name)) continue;
      const paths = numbers.map((number) => join(this.#dir, `${name}.${number}.jsonl`));
      if (paths.every((path) => Date.now() - statSync(path).mtimeMs > KEEP_DEPARTED))
        paths.forEach((path) => rmSync(path));
    }
  }
}
