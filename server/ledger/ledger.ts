// data/audit.jsonl: every decision and effect, in a chain that is only appended to, under a kernel lock.
import { closeSync, existsSync, fstatSync, fsyncSync, ftruncateSync, openSync, readSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { ForemanError } from "../errors.ts";
import { readJson } from "../files/json.ts";
import { withLock } from "../files/lock.ts";
import { OWNER_ONLY, prepareDataDir, writePrivateJson } from "../files/private.ts";
import { MIB, readText } from "../files/text.ts";
import { SECOND, iso } from "../model/time.ts";
import { maskDeep } from "../text/secrets.ts";
import { putBlob } from "./blobs.ts";
import {
  type Break,
  type Chain,
  type Entry,
  type Head,
  type Row,
  START,
  checkChain,
  isSealed,
  parseRow,
  seal,
} from "./chain.ts";

const LOCK = { waitMs: 30 * SECOND, holder: "another foreman" };
const MAX_BYTES = 400 * MIB;
/** Enough to hold the last row, which is small: long text goes in a blob. */
const TAIL_BYTES = 16 * 1024;
const NEWLINE = 10;

const headSchema = z.object({ version: z.literal(1), seq: z.int().min(0), hash: z.string() });

export class Ledger {
  readonly dataDir: string;
  readonly path: string;
  readonly headPath: string;

  constructor(dataDir: string) {
    this.dataDir = dataDir;
    this.path = join(dataDir, "audit.jsonl");
    this.headPath = join(dataDir, "audit.head");
  }

  #locked<T>(work: () => T): Promise<T> {
    return withLock(join(this.dataDir, "audit.lock"), LOCK, work);
  }

  get #mend(): string {
    return `Restore it from a backup. Or begin a new ledger: move ${this.path} and ${this.headPath} aside, and keep them.`;
  }

  #keptHead(): Head | undefined {
    return existsSync(this.headPath) ? readJson(this.headPath, headSchema, this.#mend) : undefined;
  }

  /** The head is read first: it is written last, so a row being appended meanwhile can never look cut off. */
  #check(): Chain {
    const kept = this.#keptHead();
    return checkChain(existsSync(this.path) ? readText(this.path, MAX_BYTES) : "", kept);
  }

  /** Every row, and what is wrong with the chain, if anything. */
  async check(): Promise<Chain> {
    const chain = this.#check();
    // What looks like a fault may be another process's append, half done.
    return chain.torn || chain.broken ? this.#locked(() => this.#check()) : chain;
  }

  #refusal({ row, reason }: Break): ForemanError {
    return new ForemanError(`the ledger is broken at row ${row}: ${reason}`, this.#mend, { exitCode: 1 });
  }

  /** Every row, for decisions to be made from. A broken chain is refused. */
  async rows(): Promise<Row[]> {
    const { rows, broken } = await this.check();
    if (broken) throw this.#refusal(broken);
    return rows;
  }

  /** Once this settles, the rows are on disk. Secrets in them are masked. */
  async append(...entries: Entry[]): Promise<void> {
    prepareDataDir(this.dataDir);
    await this.#locked(() => {
      const fd = openSync(this.path, "a+", OWNER_ONLY);
      try {
        const end = this.#intactEnd(fd) ?? this.#recover(fd);
        let { head } = end;
        const lines = [...end.entries, ...entries].map((entry) => {
          const sealed = seal(maskDeep(entry) as Entry, head, iso(Date.now()));
          head = sealed.head;
          return `${sealed.line}\n`;
        });
        writeFileSync(fd, lines.join(""));
        fsyncSync(fd);
        writePrivateJson(this.headPath, { version: 1, ...head });
      } finally {
        closeSync(fd);
      }
    });
  }

  /** The usual case, which needs only the last row: it is whole, and it is the head that was kept. */
  #intactEnd(fd: number): { head: Head; entries: Entry[] } | undefined {
    const tail = tailOf(fd).toString();
    const last = tail.endsWith("\n") ? (tail.split("\n").at(-2) ?? "") : "";
    const kept = this.#keptHead();
    return kept && isSealed(last) && parseRow(last)?.hash === kept.hash ? { head: kept, entries: [] } : undefined;
  }

  /** Goes on after a crash, but never after tampering, which a new head would hide. */
  #recover(fd: number): { head: Head; entries: Entry[] } {
    const { rows, torn, broken } = this.#check();
    if (broken) throw this.#refusal(broken);
    if (rows.length === 0) writePrivateJson(this.headPath, { version: 1, ...START });
    const { size } = fstatSync(fd);
    const whole = tailOf(fd, size);
    if (whole.includes(0) && !torn) throw this.#refusal({ row: 1, reason: "the file was saved again as UTF-16" });

    const entries: Entry[] = [];
    const cut = whole.lastIndexOf(NEWLINE) + 1;
    if (torn) {
      entries.push({ type: "torn-row", bytes: size - cut, blob: putBlob(this.dataDir, torn) });
      ftruncateSync(fd, cut);
    } else if (cut < size) writeFileSync(fd, "\n");
    const { seq, hash } = rows.at(-1) ?? START;
    return { head: { seq, hash }, entries };
  }
}

function tailOf(fd: number, length = TAIL_BYTES): Buffer {
  const { size } = fstatSync(fd);
  const tail = Buffer.alloc(Math.min(size, length));
  readSync(fd, tail, 0, tail.length, size - tail.length);
  return tail;
}
