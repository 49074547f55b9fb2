// Writes what an agent says and does: masked, and bounded.
import { randomBytes } from "node:crypto";
import { appendFileSync, existsSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { codeOf } from "../errors.ts";
import { OWNER_ONLY, makePrivateDir } from "../files/private.ts";
import { MIB } from "../files/text.ts";
import { type Line, TRANSCRIPT_FILES } from "../model/local-run.ts";
import { iso } from "../model/time.ts";
import { clip, plain } from "../text/plain.ts";
import type { Move } from "./shop.ts";
import type { Update } from "./worker.ts";

const FILE_BYTES = 8 * MIB;
const MAX_TEXT = 16_000;
const MAX_OUTPUT = 2000;
/** Past the longest answer that is read, so that a longer one is known to be too long. */
const MAX_MESSAGE = 256_000;

type Draft = Pick<Line, "kind" | "by" | "text"> & Partial<Omit<Line, "version" | "at">>;

/** A message as the agent wrote it, and where its masked form stands. */
export interface Said {
  id: string;
  words: string;
  path: string;
  line: number;
}

/** Cut well past the limit before it is masked, so that no half of a secret is left within it. */
const fit = (text: string, max: number) => clip(plain(text.slice(0, max * 4)), max);

export class Transcript {
  readonly path: string;
  readonly #older: string;
  readonly #prefix = randomBytes(3).toString("hex");
  /** The open tool calls: the agent's id, and ours. */
  readonly #calls = new Map<string, { id: string; title: string }>();
  readonly #onSaid: (said: Said) => void;
  #count = 0;
  #bytes: number;
  #lines: number;
  #words = "";

  constructor(dir: string, onSaid: (said: Said) => void = () => undefined) {
    makePrivateDir(dir);
    this.#older = join(dir, TRANSCRIPT_FILES[0]);
    this.path = join(dir, TRANSCRIPT_FILES[1]);
    this.#onSaid = onSaid;
    const before = existsSync(this.path) ? readFileSync(this.path, "utf8") : "";
    const isTorn = before !== "" && !before.endsWith("\n");
    if (isTorn) appendFileSync(this.path, "\n");
    this.#bytes = Buffer.byteLength(before);
    this.#lines = before.split("\n").length - (isTorn ? 0 : 1);
  }

  /** Gives the entry's id, by which it can be written again. */
  write(draft: Draft): string {
    this.flush(draft.kind !== "end");
    return this.#append(draft);
  }

  notice(text: string): void {
    this.write({ kind: "notice", by: "product", text });
  }

  /** A stop that a person chose is no error. */
  end({ state, cause, reason = "" }: Move): void {
    const isChosen = cause === "person" || cause === "interrupt";
    this.write({
      kind: state === "finished" || isChosen ? "end" : "error",
      by: isChosen ? "person" : "bot",
      text: reason,
    });
  }

  take(update: Update): void {
    if (update.type === "text") this.#words += this.#words.length < MAX_MESSAGE ? update.text : "";
    else if (update.type === "trouble") this.notice(update.text);
    else if (update.type === "tool") this.#call(update);
  }

  /** A message is written whole: in pieces, a secret could lie across two. */
  flush(midTurn = false): void {
    const words = this.#words;
    this.#words = "";
    if (!words.trim()) return;
    const id = this.#append({ kind: "text", by: "bot", text: words, midTurn: midTurn || undefined });
    this.#onSaid({ id, words, path: this.path, line: this.#lines });
  }

  /** For when the agent has ended. */
  failOpenCalls(): void {
    for (const { id, title } of this.#calls.values())
      this.write({ id, kind: "tool", by: "bot", status: "failed", text: title });
    this.#calls.clear();
  }

  #call({ id: theirs, title, status, input, output }: Update & { type: "tool" }): void {
    const known = this.#calls.get(theirs);
    const call = { id: known?.id, kind: "tool", by: "bot", status, text: title } as const;
    if (status !== "open") {
      this.#calls.delete(theirs);
      this.write({ ...call, output, digest: crc32(output, crc32(`${title}\0${input}\0`)) });
    } else if (known?.title !== title) this.#calls.set(theirs, { id: this.write(call), title });
  }

  #roll(): void {
    try {
      renameSync(this.path, this.#older);
      [this.#bytes, this.#lines] = [0, 0];
    } catch (error) {
      // Windows replaces no file that a reader has open. The next line tries again.
      if (!["EPERM", "EBUSY"].includes(codeOf(error) ?? "")) throw error;
    }
  }

  #append({ id = `${this.#prefix}-${++this.#count}`, status = "done", text, command, output, ...rest }: Draft): string {
    const line: Line = {
      version: 1,
      id,
      at: iso(Date.now()),
      ...rest,
      status,
      text: fit(text, MAX_TEXT),
      command: command && fit(command, MAX_TEXT),
      output: output ? fit(output, MAX_OUTPUT) : undefined,
    };
    if (this.#bytes >= FILE_BYTES) this.#roll();
    const stored = `${JSON.stringify(line)}\n`;
    appendFileSync(this.path, stored, { mode: OWNER_ONLY });
    this.#bytes += Buffer.byteLength(stored);
    this.#lines += 1;
    return id;
  }
}
