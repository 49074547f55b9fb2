// data/audit.jsonl: every decision and effect, in a chain that is only appended to, under a kernel lock.
import { closeSync, existsSync, fstatSync, openSync, readSync, statSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { ForemanError, ifPossible } from "../errors.ts";
import { readJson } from "../files/json.ts";
import { withLock } from "../files/lock.ts";
import { OWNER_ONLY, prepareDataDir, writePrivateJson } from "../files/private.ts";
import { MIB, readText } from "../files/text.ts";
import { appendWhole, writeWhole } from "../files/whole.ts";
import { SECOND, iso } from "../model/time.ts";
import { maskDeep } from "../text/secrets.ts";
import { putBlob } from "./blobs.ts";
import { type Chain, type Kept, checkChain, headIn } from "./chain.ts";
import { STRIDE, readOn } from "./checkpoint.ts";
import { type Entry, type Head, type Row, START, isSealed, parseRow, seal } from "./row.ts";

const LOCK = { waitMs: 30 * SECOND, holder: "another foreman" };
const ALL = /^/;
const MAX_BYTES = 400 * MIB;
/** Enough to hold the last row, which is small: long text goes in a blob. */
const TAIL_BYTES = 16 * 1024;

const headSchema = z.object({ version: z.literal(1), seq: z.int().min(0), hash: z.string() });

function tailOf(path: string): string {
  const fd = openSync(path, "r");
  try {
    const { size } = fstatSync(fd);
    const tail = Buffer.alloc(Math.min(size, TAIL_BYTES));
    readSync(fd, tail, 0, tail.length, size - tail.length);
    return tail.toString();
  } finally {
    closeSync(fd);
  }
}

function sealAll(entries: Entry[], after: Head): { text: string; head: Head } {
  let [text, head] = ["", after];
  for (const entry of entries) {
    const sealed = seal(maskDeep(entry) as Entry, head, iso(Date.now()));
    text += `${sealed.line}\n`;
    head = sealed.head;
  }
  return { text, head };
}

export class Ledger {
  readonly dataDir: string;
  readonly path: string;
  readonly headPath: string;
  readonly checkpointPath: string;

  constructor(dataDir: string) {
    this.dataDir = dataDir;
    this.path = join(dataDir, "audit.jsonl");
    this.headPath = join(dataDir, "audit.head");
    this.checkpointPath = join(dataDir, "audit.checkpoint");
  }

  /** What to do about a broken chain. */
  get fix(): string {
    return `Restore data/ from a backup. Or begin a new ledger: move ${this.path} and ${this.headPath} aside, and keep them.`;
  }

  /** Every row, and what is wrong with the chain, if anything. */
  async check(): Promise<Chain> {
    const kept = this.#keptHead();
    const chain = this.#read(kept);
    // Another process's append, half done, looks torn; and its very first looks like a lost head file.
    const mayBeBusy = chain.torn !== undefined || (!kept && chain.broken !== undefined);
    return mayBeBusy ? this.#locked(() => this.#read(this.#keptHead())) : chain;
  }

  /** The rows of the types `wanted`, for a reader that can do without one being appended this instant. */
  peek(wanted = ALL): Pick<Chain, "rows" | "broken"> {
    const quick = this.#fromCheckpoint(wanted);
    if (quick) return { rows: quick };
    const { rows, broken } = this.#read(this.#keptHead());
    return { rows: rows.filter(({ type }) => wanted.test(type)), broken };
  }

  /** The rows of the types `wanted`, for decisions to be made from. A broken chain is refused. */
  async rows(wanted = ALL): Promise<Row[]> {
    return this.#fromCheckpoint(wanted) ?? this.#sound(await this.check()).rows.filter(({ type }) => wanted.test(type));
  }

  /** Once this settles, the rows are on disk. Secrets in them are masked. */
  async append(...entries: Entry[]): Promise<void> {
    prepareDataDir(this.dataDir);
    await this.#locked(() => {
      const kept = this.#keptHead();
      const head = headIn(kept);
      const reached = head && this.#endsAt(head) ? this.#extend(head, entries) : this.#mend(kept, entries);
      // Rows past the head count.
      ifPossible(() => this.#keep(reached));
    });
  }

  #fromCheckpoint(wanted: RegExp): Row[] | undefined {
    const size = statSync(this.path, { throwIfNoEntry: false })?.size ?? 0;
    const head = size >= STRIDE && size <= MAX_BYTES ? headIn(this.#keptHead()) : undefined;
    return head && readOn(this.path, this.checkpointPath, head, wanted);
  }

  #locked<T>(work: () => T): Promise<T> {
    return withLock(join(this.dataDir, "audit.lock"), LOCK, work);
  }

  /** It is written after the rows and read before them, so a row being appended meanwhile never looks cut off. */
  #keptHead(): Kept {
    try {
      return existsSync(this.headPath) ? readJson(this.headPath, headSchema, this.fix) : undefined;
    } catch (error) {
      if (error instanceof ForemanError) return { unreadable: error.message };
      throw error;
    }
  }

  #keep({ seq, hash }: Head): void {
    writePrivateJson(this.headPath, { version: 1, seq, hash });
  }

  #read(kept: Kept): Chain {
    return checkChain(existsSync(this.path) ? readText(this.path, MAX_BYTES) : "", kept);
  }

  #sound(chain: Chain): Chain {
    if (!chain.broken) return chain;
    const { row, reason } = chain.broken;
    throw new ForemanError(`the ledger is broken at row ${row}: ${reason}`, this.fix, { exitCode: 1 });
  }

  #endsAt({ seq, hash }: Head): boolean {
    const [line = "", rest] = existsSync(this.path) ? tailOf(this.path).split("\n").slice(-2) : [];
    const row = rest === "" ? parseRow(line) : undefined;
    return row?.seq === seq && row.hash === hash && isSealed(line, row);
  }

  /** The usual case, which takes no longer as the ledger grows. */
  #extend(after: Head, entries: Entry[]): Head {
    const { text, head } = sealAll(entries, after);
    appendWhole(this.path, text);
    return head;
  }

  /**
   * Starts a ledger, or goes on after a crash or an editor, by replacing the file in one step with the same rows and
   * the new ones. Never after tampering, which a new head would hide.
   */
  #mend(kept: Kept, entries: Entry[]): Head {
    const { lines, rows, torn } = this.#sound(this.#read(kept));
    if (!kept) this.#keep(START);
    const setAside = torn ? [{ type: "torn-row", blob: putBlob(this.dataDir, torn) }] : [];
    const { text, head } = sealAll([...setAside, ...entries], rows.at(-1) ?? START);
    writeWhole(this.path, [...lines, text].join("\n"), { mode: OWNER_ONLY });
    return head;
  }
}
