// One thread's files: <name>.<n>.jsonl, each a header line and then rows. Rows are only ever appended and files only
// ever dropped whole, so a line that was given as evidence stays where it is.
import { appendFileSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { ForemanError } from "../../errors.ts";
import { fileNameOf } from "../../files/names.ts";
import { OWNER_ONLY } from "../../files/private.ts";
import { MIB } from "../../files/text.ts";
import type { Event } from "../../model/event.ts";
import { History, type Row, byId, startOf } from "./history.ts";

const VERSION = 1;
const MAX_ROWS = 1000;
const MAX_BYTES = 4 * MIB;
const FILES_KEPT = 4;
const USUAL_WINDOW = 200;
const NEWLINE = 0x0a;

export const TRANSCRIPT_FILE = /^(.+)\.(\d+)\.jsonl$/;

interface Tail {
  lines: number;
  bytes: number;
  /** A crash cut its last line short. */
  torn: boolean;
}

const NO_TAIL: Tail = { lines: 0, bytes: 0, torn: false };

function parseLine(line: string): Partial<Row & { version: number }> | undefined {
  try {
    return JSON.parse(line) ?? undefined;
  } catch {
    return undefined; // torn by a crash; the source still has the entry, and gives it again
  }
}

/** Each line is decoded by itself: a slice of the file's text would keep all of that text in memory. */
function linesOf(bytes: Buffer): string[] {
  const lines: string[] = [];
  let start = 0;
  for (let end; (end = bytes.indexOf(NEWLINE, start)) >= 0; start = end + 1)
    lines.push(bytes.toString("utf8", start, end));
  return [...lines, bytes.toString("utf8", start)];
}

const isRow = (row: Partial<Row> | undefined): row is Row =>
  typeof row?.id === "string" &&
  typeof row.seenAt === "number" &&
  typeof (row.entry ?? {}) === "object" &&
  !Array.isArray(row.entry);

export class Transcript {
  readonly name: string;
  readonly #dir: string;
  readonly #thread: string;
  #history: History;
  #numbers: number[] = [];
  #tail = NO_TAIL;
  /** Where the source's latest window began, if this process has been given one. */
  #windowStart: number | undefined;
  /** The time of the newest entry that is on disk only. */
  #forgottenUntil: number | undefined;

  constructor(dir: string, thread: string) {
    this.name = fileNameOf(thread);
    this.#dir = dir;
    this.#thread = thread;
    this.#history = new History(thread);
  }

  /** The newest file, if there is one. */
  get path(): string | undefined {
    const number = this.#numbers.at(-1);
    return number === undefined ? undefined : this.#pathOf(number);
  }

  /** A crash cut its last row short, so the source has to give that entry again. */
  get torn(): boolean {
    return this.#tail.torn;
  }

  #pathOf(number: number): string {
    return join(this.#dir, `${this.name}.${number}.jsonl`);
  }

  events(cutoff?: number): Event[] {
    return this.#history.events(cutoff);
  }

  /** Some of its entries are on disk only. */
  get trimmed(): boolean {
    return this.#forgottenUntil !== undefined;
  }

  /**
   * Drops from memory what `isSpent` picks, short of the source's window, which the next one is compared with.
   * Returns the way to take that back, which holds only until the next read.
   */
  forget(isSpent: (event: Event) => boolean): () => void {
    const [history, forgottenUntil] = [this.#history, this.#forgottenUntil];
    const windowStart = this.#windowStart ?? history.events().at(-USUAL_WINDOW)?.at ?? -Infinity;
    this.#history = history.without((event) => {
      if (event.at === null || event.at >= windowStart || !isSpent(event)) return false;
      this.#forgottenUntil = Math.max(this.#forgottenUntil ?? 0, event.at);
      return true;
    });
    return () => {
      this.#history = history;
      this.#forgottenUntil = forgottenUntil;
    };
  }

  /** Catches up with the files that are on disk, which another foreman may have written. */
  sync(numbers: number[], { whole = false } = {}): void {
    const { path } = this;
    if (numbers.join() !== this.#numbers.join() || (whole && this.trimmed)) return this.#load(numbers);
    const added = path ? statSync(path).size - this.#tail.bytes : 0;
    if (!path || added === 0) return;
    const hasCaughtUp = added > 0 && !this.#tail.torn && this.#read(path, this.#tail);
    if (!hasCaughtUp) this.#load(numbers);
  }

  #load(numbers: number[]): void {
    this.#history = new History(this.#thread, (numbers[0] ?? 1) > 1);
    this.#numbers = [];
    this.#forgottenUntil = undefined;
    for (const number of numbers) this.#read(this.#pathOf(number), NO_TAIL);
    this.#numbers = numbers;
  }

  /** Adds the rows of a file that follow `after`. Gives false, part-way, at one that may rest on a forgotten entry. */
  #read(path: string, after: Tail): boolean {
    const bytes = readFileSync(path);
    const lines = linesOf(bytes.subarray(after.bytes));
    for (const [index, stored] of lines.entries()) {
      const row = stored ? parseLine(stored) : undefined;
      if (row?.version !== undefined && row.version !== VERSION) {
        throw new ForemanError(
          `${path} has format version ${row.version}, which this foreman does not know`,
          "Upgrade foreman.",
        );
      }
      if (!isRow(row)) continue;
      if (this.trimmed && this.#history.isAdrift(row)) return false;
      this.#history.add(row, { path, line: after.lines + index + 1, stored });
    }
    const torn = lines.at(-1) !== "";
    this.#tail = { lines: after.lines + lines.length - (torn ? 0 : 1), bytes: bytes.length, torn };
    return true;
  }

  /** Takes in the newest entries. Call it under the source's lock, after `sync`. */
  merge(entries: unknown[], truncated: boolean, seenAt: number): void {
    const window = byId(entries);
    this.#windowStart = startOf(window);
    // A forgotten entry would be taken for a new one.
    if (this.trimmed && this.#windowStart <= (this.#forgottenUntil ?? 0)) this.#load(this.#numbers);
    const changes = () => this.#history.changes(window, truncated, seenAt);
    let rows = changes();
    if (rows.length === 0 && this.path) return;

    const fresh = !this.path || this.#tail.lines > MAX_ROWS || this.#tail.bytes > MAX_BYTES;
    if (fresh && this.#numbers.length >= FILES_KEPT) {
      // What the source still shows of the dropped file is then new again, and goes into the fresh one.
      for (const number of this.#numbers.slice(0, 1 - FILES_KEPT)) rmSync(this.#pathOf(number));
      this.#load(this.#numbers.slice(1 - FILES_KEPT));
      rows = changes();
    }
    const lines = rows.map((row) => JSON.stringify(row));
    const number = (this.#numbers.at(-1) ?? 0) + (fresh ? 1 : 0);
    const path = this.#pathOf(number);
    const tail = fresh ? NO_TAIL : this.#tail;
    const header = tail.lines === 0 ? [JSON.stringify({ version: VERSION, thread: this.#thread })] : [];
    const bytes = Buffer.from(`${tail.torn ? "\n" : ""}${[...header, ...lines].join("\n")}\n`);
    appendFileSync(path, bytes, { mode: OWNER_ONLY });

    const firstLine = tail.lines + header.length + 1;
    rows.forEach((row, index) => this.#history.add(row, { path, line: firstLine + index, stored: lines[index] ?? "" }));
    this.#tail = { lines: firstLine + rows.length - 1, bytes: tail.bytes + bytes.length, torn: false };
    if (fresh) this.#numbers = [...this.#numbers, number];
  }
}
