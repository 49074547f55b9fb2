// The hash chain. Each line ends with the SHA-256 of its own stored bytes, which hold the hash of the line before.
import * as z from "zod";
import { sha256 } from "../files/names.ts";

const VERSION = 1;
const SEAL = /,"hash":"([0-9a-f]{64})"\}$/;

const rowSchema = z.looseObject({
  version: z.number(),
  seq: z.int(),
  at: z.string(),
  type: z.string(),
  prev: z.string(),
  hash: z.string(),
});

export type Row = z.infer<typeof rowSchema>;

/** What a row says, before it has a place in the chain. */
export interface Entry {
  type: string;
  [field: string]: unknown;
}

/** The end of a chain. */
export interface Head {
  seq: number;
  hash: string;
}

export const START: Head = { seq: 0, hash: "0".repeat(64) };

export interface Break {
  /** The first row that is not as it was written. Rows count from 1. */
  row: number;
  reason: string;
}

export interface Chain {
  /** Every row that could be read, whether or not it holds. */
  rows: Row[];
  /** A last line that a crash cut short. Nothing was acknowledged for it. */
  torn?: string;
  broken?: Break;
}

export function seal(entry: Entry, after: Head, at: string): { line: string; head: Head } {
  const seq = after.seq + 1;
  const body = JSON.stringify({ version: VERSION, seq, at, ...entry, prev: after.hash }).slice(0, -1);
  const hash = sha256(body);
  return { line: `${body},"hash":"${hash}"}`, head: { seq, hash } };
}

export function parseRow(line: string): Row | undefined {
  try {
    return rowSchema.safeParse(JSON.parse(line)).data;
  } catch {
    return undefined;
  }
}

export function isSealed(line: string): boolean {
  const found = SEAL.exec(line.slice(-80));
  return found !== null && sha256(line.slice(0, -found[0].length)) === found[1];
}

function breakAt(line: string, row: Row | undefined, after: Head, rows: (Row | undefined)[]): Break | undefined {
  const due = after.seq + 1;
  if (!row) return { row: due, reason: "it is not a ledger row: it was edited, or something was put in its place" };
  if (!isSealed(line)) return { row: due, reason: "it was edited: its bytes no longer give its hash" };
  if (row.version !== VERSION) return { row: due, reason: `it has format version ${row.version}: upgrade foreman` };
  if (row.seq < due) return { row: due, reason: `row ${row.seq} stands there a second time` };
  if (row.seq > due) {
    const moved = rows.some((other) => other?.seq === due);
    return {
      row: due,
      reason: moved ? `it was moved: row ${row.seq} stands in its place` : `it was removed: row ${row.seq} comes next`,
    };
  }
  if (row.prev === after.hash) return undefined;
  return due === 1
    ? { row: 1, reason: "it does not start a chain" }
    : { row: after.seq, reason: `it was rewritten, hash and all, or row ${due} was: they no longer link` };
}

/** Whether the chain reaches the head that was kept apart. Rows past it were written just before a crash. */
function breakAtHead(rows: Row[], kept: Head | undefined): Break | undefined {
  if (!kept)
    return rows.length > 0
      ? { row: rows.length + 1, reason: "the head file is gone, so rows may have been cut from here on" }
      : undefined;
  if (rows.length < kept.seq)
    return { row: rows.length + 1, reason: `the tail was cut: the ledger reached row ${kept.seq}` };
  const matches = kept.seq === 0 || rows[kept.seq - 1]?.hash === kept.hash;
  return matches
    ? undefined
    : { row: kept.seq, reason: "it was rewritten, hash and all: it is not the row that the head file names" };
}

/** Line endings and blank lines, which an editor may change, are no part of any row. */
export function checkChain(text: string, kept: Head | undefined): Chain {
  const lines = text.split("\n").map((line) => line.trimEnd());
  const unfinished = lines.at(-1) ?? "";
  const torn = unfinished && !parseRow(unfinished) ? lines.pop() : undefined;
  const written = lines.filter(Boolean);
  const parsed = written.map(parseRow);
  const rows = parsed.filter((row) => row !== undefined);

  let broken: Break | undefined;
  for (let index = 0; index < written.length && !broken; index++) {
    broken = breakAt(written[index] ?? "", parsed[index], parsed[index - 1] ?? START, parsed);
  }
  return { rows, torn, broken: broken ?? breakAtHead(rows, kept) };
}
