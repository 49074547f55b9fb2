import { explain } from "../errors.ts";
import type { Event } from "../model/event.ts";
import type { Agent, Observation, SourceState, Thread } from "../model/observation.ts";
import { MINUTE } from "../model/time.ts";
import { plain } from "../text/plain.ts";
import type { Reader, Reading, Trouble, Window } from "./reader.ts";
import { Store } from "./retained/store.ts";

/** Three of the app's heartbeats. */
const HORIZON_GRACE = 3 * MINUTE;
/** Even a quiet account is read every five minutes, so after this long the machine has slept. */
const UNREAD_GRACE = 8 * MINUTE;
const UNREAD = { error: "it has not been read for a while", fix: "If this machine slept, the next refresh mends it." };

function newestEntry({ threads }: Reading): number {
  let newest = 0;
  for (const thread of threads.values()) {
    const last = "entries" in thread ? (thread.entries.at(-1) as { timestampMs?: unknown } | null) : undefined;
    if (typeof last?.timestampMs === "number") newest = Math.max(newest, last.timestampMs);
  }
  return newest;
}

/** A reader together with what it has given before. A refresh that fails leaves the last observation standing. */
export class Source {
  readonly reader: Reader;
  /** Why the latest refresh failed. */
  trouble: Trouble | undefined;
  readonly #store: Store;
  #horizon: Reading["horizon"];
  #refreshedAt = 0;
  #refreshing: Promise<void> = Promise.resolve();

  constructor(reader: Reader, dataDir: string) {
    this.reader = reader;
    this.#store = new Store(dataDir, reader.key);
  }

  /** The time of a capture, which stands for now. */
  get frozenAt(): number | undefined {
    return this.#horizon?.standsForNow ? this.#horizon.at : undefined;
  }

  /** Waits for any refresh under way: two never run at once. `now` is set when the user named the moment. */
  refresh(now?: number): Promise<void> {
    const run = () => this.#refresh(now);
    this.#refreshing = this.#refreshing.then(run, run);
    return this.#refreshing;
  }

  async #refresh(now: number | undefined): Promise<void> {
    try {
      this.#store.load();
      const startedAt = Date.now();
      const reading = await this.reader.read(this.#store, this.trouble !== undefined);
      if (!reading) return;
      await this.#store.take(reading, startedAt, this.#seenAt(reading, now));
      this.#horizon = reading.horizon;
      this.#refreshedAt = startedAt;
      this.trouble = undefined;
    } catch (error) {
      this.trouble = explain(error);
    }
  }

  /** How many of its threads are in memory only in part. */
  get trimmed(): number {
    return this.#store.trimmed;
  }

  /** Drops the entries that `isSpent` picks from memory, never from disk. Returns the steps that take that back. */
  forget(isSpent: (event: Event) => boolean): (() => void)[] {
    return this.#store.forget(isSpent);
  }

  /** Reads back all that it forgot. */
  recall(): void {
    try {
      if (this.trimmed > 0) this.#store.load({ whole: true });
    } catch (error) {
      this.trouble = explain(error);
    }
  }

  retainedRoster(): Agent[] {
    return this.#store.savedRoster();
  }

  /** Takes a roster that is known to be right, such as the one left after the last bot was deleted. */
  async replaceRoster(roster: Agent[]): Promise<void> {
    const reading = { roster, threads: new Map(), fixture: this.reader.fixture, confirmed: true };
    await this.#store.take(reading, Date.now(), Date.now());
  }

  /** Retains one thread that `read` gives, and returns it with its history. */
  async readThread(roster: Agent[], id: string, read: () => Promise<Window>): Promise<Thread> {
    this.#store.load({ roster: [] });
    const startedAt = Date.now();
    const threads = new Map([[id, await read()]]);
    await this.#store.take({ roster, threads, fixture: this.reader.fixture, partial: true }, startedAt, Date.now());
    return this.#store.threadAt(id, Infinity);
  }

  /** A named moment is the present, unless something later is known: then it is a look back, and changes are new. */
  #seenAt(reading: Reading, now: number | undefined): number {
    const isPresent = now !== undefined && now >= Math.max(newestEntry(reading), this.#store.observedAt ?? 0);
    return isPresent ? Math.min(now, Date.now()) : Date.now();
  }

  #staleness(now: number): Trouble | undefined {
    if (this.trouble) return this.trouble;
    if (this.#horizon) return now - this.#horizon.at > HORIZON_GRACE ? this.#horizon : undefined;
    return this.reader.folders.length === 0 && Date.now() - this.#refreshedAt > UNREAD_GRACE ? UNREAD : undefined;
  }

  /** What is known at `now`, leaving out whatever happened after `cutoff`. */
  observe(now: number, cutoff = Infinity): Observation {
    const { roster, observedAt, fixture } = this.#store;
    const trouble = this.#staleness(now);
    const state: SourceState = { kind: this.reader.kind, status: "fresh", observedAt };
    if (trouble) {
      Object.assign(state, {
        status: roster ? "stale" : "failed",
        error: plain(trouble.error),
        fix: plain(trouble.fix),
      });
    }
    const threadOf = (id: string): Thread => {
      const thread = this.#store.threadAt(id, cutoff);
      const stale = trouble && observedAt !== null && observedAt < now;
      return stale ? { ...thread, asOf: Math.min(observedAt, thread.asOf ?? Infinity) } : thread;
    };
    return { sources: [state], roster, threads: new Map(roster?.map(({ id }) => [id, threadOf(id)])), fixture };
  }
}
