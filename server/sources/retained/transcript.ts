// One thread's files: <name>.<n>.jsonl, each a header line and then rows. Rows are only ever appended and files only
// ever dropped whole, so a line that was given as evidence stays where it is.
import { appendFileSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { ForemanError } from "../../errors.ts";
import { fileNameOf } from "../../files/names.ts";
import { OWNER_ONLY } from "../../files/private.ts";
import { MIB } from "../../files/text.ts";
import type { Event } from "../../model/event.ts";
import { History, type Row, byId } from "./history.ts";

const VERSION = 1;
const MAX_ROWS = 1000;
const MAX_BYTES = 4 * MIB;
const FILES_KEPT = 4;

export const TRANSCRIPT_FILE = /^(.+)\.(\d+)\.jsonl$/;

interface Tail {
  lines: number;
  bytes: number;
  /** A crash cut its last line short. */
  torn: boolean;
}

function parseLine(line: string): Partial<Row & { version: number }> | undefined {
  try {
    return JSON.parse(line) ?? undefined;
  } catch {
    return undefined; // torn by a crash; the source still has the entry, and gives it again
  }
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
  #tail: Tail = { lines: 0, bytes: 0, torn: false };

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

  /** Catches up with the files that are on disk, which another foreman may have written. */
  sync(numbers: number[]): void {
    const { path } = this;
    const same = numbers.join() === this.#numbers.join() && (!path || statSync(path).size === this.#tail.bytes);
    if (!same) this.#load(numbers);
  }

  #load(numbers: number[]): void {
    this.#history = new History(this.#thread, (numbers[0] ?? 1) > 1);
    this.#numbers = [];
    for (const number of numbers) {
      const path = this.#pathOf(number);
      const bytes = readFileSync(path);
      const lines = bytes.toString().split("\n");
      lines.forEach((stored, index) => {
        const row = stored ? parseLine(stored) : undefined;
        if (row?.version !== undefined && row.version !== VERSION) {
          throw new ForemanError(
            `${path} has format version ${row.version}, which this foreman does not know`,
            "Upgrade foreman.",
          );
        }
        if (isRow(row)) this.#history.add(row, { path, line: index + 1, stored });
      });
      const torn = lines.at(-1) !== "";
      this.#tail = { lines: lines.length - (torn ? 0 : 1), bytes: bytes.length, torn };
    }
    this.#numbers = numbers;
  }

  /** Takes in the newest entries. Call it under the source's lock, after `sync`. */
  merge(entries: unknown[], truncated: boolean, seenAt: number): void {
    const window = byId(entries);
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
    const tail = fresh ? { lines: 0, bytes: 0, torn: false } : this.#tail;
    const header = tail.lines === 0 ? [JSON.stringify({ version: VERSION, thread: this.#thread })] : [];
    const text = `${tail.torn ? "\n" : ""}${[...header, ...lines].join("\n")}\n`;
    appendFileSync(path, text, { mode: OWNER_ONLY });

    const firstLine = tail.lines + header.length + 1;
    rows.forEach((row, index) => this.#history.add(row, { path, line: firstLine + index, stored: lines[index] ?? "" }));
    this.#tail = { lines: firstLine + rows.length - 1, bytes: tail.bytes + Buffer.byteLength(text), torn: false };
    if (fresh) this.#numbers = [...this.#numbers, number];
  }
}
