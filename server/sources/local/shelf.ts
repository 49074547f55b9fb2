// The logs that have been read, in memory and in the cache, so that no line is parsed twice.
import { explain } from "../../errors.ts";
import { MINUTE } from "../../model/time.ts";
import { Cache } from "./cache.ts";
import { type Progress, type Reader, readLog } from "./log-file.ts";
import type { LogEntry } from "./scan.ts";

const SAVE_EVERY = MINUTE;
const FORGET_AFTER = 10 * MINUTE;

export class Shelf<L> {
  readonly #cache: Cache<Progress<L>>;
  readonly #reader: Reader<L>;
  readonly #held = new Map<string, { progress: Progress<L>; usedAt: number; savedAt: number }>();

  constructor(dataDir: string, key: string, readRow: Reader<L>["readRow"], blank: () => L, skim?: Reader<L>["skim"]) {
    this.#cache = new Cache(dataDir, key);
    this.#reader = { readRow, blank, skim };
  }

  /** Nothing, for a log that has vanished. */
  read({ path, stamp }: Pick<LogEntry, "path" | "stamp">): { log?: L; problem?: string } | undefined {
    const usedAt = performance.now();
    let { progress = this.#cache.load(path), savedAt = -Infinity } = this.#held.get(path) ?? {};
    try {
      if (progress?.stamp !== stamp) {
        progress = readLog(path, stamp, progress, this.#reader);
        if (usedAt - savedAt >= SAVE_EVERY) {
          this.#cache.save(path, progress);
          savedAt = usedAt;
        }
      }
    } catch (error) {
      this.#held.delete(path);
      return (error as NodeJS.ErrnoException).code === "ENOENT" ? undefined : { problem: explain(error).error };
    }
    this.#held.set(path, { progress, usedAt, savedAt });
    return { log: progress.log };
  }

  /** Lets go of the logs that no shift has reached for a while. */
  tidy(): void {
    for (const [path, { usedAt }] of this.#held) if (performance.now() - usedAt > FORGET_AFTER) this.#held.delete(path);
  }
}
