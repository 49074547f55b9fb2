import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { toAgent, toRow } from "../../account/shapes.ts";
import { ForemanError } from "../../errors.ts";
import { withLock } from "../../files/lock.ts";
import { makePrivateDir, prepareDataDir, writePrivateJson } from "../../files/private.ts";
import type { Agent, Thread } from "../../model/observation.ts";
import { DAY, MINUTE, SECOND } from "../../model/time.ts";
import { type Held, type Reading, type Trouble, type Window, stampOf } from "../reader.ts";
import { type ThreadState, readState } from "./state.ts";
import { TRANSCRIPT_FILE, Transcript } from "./transcript.ts";

const KEEP_DEPARTED = 30 * DAY;
/** An entry is stamped when it starts, and the roster when it ends. */
const BEHIND_AFTER = MINUTE;
const LOCK = { waitMs: 30 * SECOND, holder: "another foreman" };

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

  /** Catches up with the disk. It needs no lock: a row caught half written is read whole the next time. */
  load(roster?: Agent[]): void {
    const stamp = stampOf(this.#stateFile);
    if (stamp !== this.#stateStamp) {
      const state = readState(this.#stateFile);
      this.roster = state?.roster.map((row) => toAgent(row, "bot")) ?? null;
      this.observedAt = state?.observedAt ?? null;
      this.fixture = state?.fixture ?? false;
      this.#threads = new Map(state?.threads.map((thread) => [thread.id, thread]));
      this.#stateStamp = stamp;
      this.#written = undefined;
    }
    const files = this.#files();
    for (const { id } of roster ?? this.roster ?? []) {
      const transcript = this.#transcript(id);
      transcript.sync(files.get(transcript.name) ?? []);
    }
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
    return { events: transcript.events(), readAt: state.readAt, stamp: state.stamp };
  }

  /** A thread as it stood at `cutoff`. */
  threadAt(id: string, cutoff: number): Thread {
    const transcript = this.#transcript(id);
    const { readAt = null, error, fix, asOf, problem, lastActivityAt = 0 } = this.#threads.get(id) ?? {};
    const { path } = transcript;
    if (!path || readAt === null)
      return { events: [], readAt: null, problem: error ?? "it has not been read yet", fix };

    const thread = { events: transcript.events(cutoff), path, readAt };
    const all = transcript.events();
    const newest = all.findLast((event) => event.at !== null)?.at ?? 0;
    const behind = lastActivityAt - newest > BEHIND_AFTER && (newest > 0 || all.length === 0);
    const limit = behind
      ? {
          asOf: newest || undefined,
          problem: "the app's copy of this chat is behind",
          fix: "Open that chat in the app.",
        }
      : { asOf: error ? Math.min(readAt, asOf ?? Infinity) : asOf, problem: error ?? problem, fix };
    return cutoff < (limit.asOf ?? -Infinity) ? thread : { ...thread, ...limit };
  }

  /** Retains a reading that began at `fetchedAt` by the machine's clock, and counts as seen at `seenAt`. */
  async take(reading: Reading, fetchedAt: number, seenAt: number): Promise<void> {
    prepareDataDir(this.#dataDir);
    makePrivateDir(this.#dir);
    await withLock(join(this.#dir, "lock"), LOCK, () => {
      this.load(reading.roster);
      if (hasBots(this.roster) && !hasBots(reading.roster)) {
        throw new ForemanError(
          "the roster came back empty, which the host sometimes does for a while",
          `Try again later. If every bot really is gone, delete ${this.#stateFile}.`,
        );
      }
      const threads = reading.roster.map(({ id }) => ({
        ...this.#takeThread(id, reading.threads.get(id), fetchedAt, seenAt),
        lastActivityAt: reading.lastActivity?.get(id),
      }));
      const observedAt = reading.horizon?.at ?? seenAt;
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
    if ("error" in news) return { ...before, stamp: undefined, error: news.error, fix: news.fix };
    const readAt = news.seenAt ?? seenAt;
    try {
      this.#transcript(id).merge(news.entries, news.truncated, readAt);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      return { ...before, stamp: undefined, error: "an entry is nested too deeply to keep" };
    }
    return { id, readAt, fetchedAt, stamp: news.stamp, asOf: news.asOf, problem: news.problem };
  }

  #forgetDeparted(): void {
    for (const id of this.#transcripts.keys()) if (!this.#threads.has(id)) this.#transcripts.delete(id);
    const present = new Set([...this.#transcripts.values()].map((transcript) => transcript.name));
    for (const [name, numbers] of this.#files()) {
      if (present.has(name)) continue;
      const paths = numbers.map((number) => join(this.#dir, `${name}.${number}.jsonl`));
      if (paths.every((path) => Date.now() - statSync(path).mtimeMs > KEEP_DEPARTED))
        paths.forEach((path) => rmSync(path));
    }
  }
}
