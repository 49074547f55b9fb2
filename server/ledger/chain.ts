// Reads a ledger's text, and finds the first row that is not as it was written. Pure.
import { type Head, type Row, START, VERSION, isSealed, parseRow } from "./row.ts";

export interface Break {
  /** Rows count from 1. */
  row: number;
  reason: string;
}

export interface Chain {
  /** As stored, without line endings, blank lines or an unfinished last one. */
  lines: string[];
  /** Every row that could be read, whether or not it holds. */
  rows: Row[];
  /** A last line that a crash cut short. Nothing was acknowledged for it. */
  torn?: string;
  broken?: Break;
}

/** What the head file gave: a head, or why it cannot be read. Undefined when there is no such file. */
export type Kept = Head | { unreadable: string } | undefined;

export const headIn = (kept: Kept): Head | undefined => (kept && "seq" in kept ? kept : undefined);

const REWRITTEN = "it was rewritten, hash and all";

/** What is wrong with a line by itself, or with its standing where row `due` belongs. */
function faultOf(line: string, due: number, rows: (Row | undefined)[]): string | undefined {
  const row = rows[due - 1];
  if (!row) return "it is not a ledger row: it was edited, or something was put in its place";
  if (!isSealed(line, row)) return "it was edited: its bytes no longer give its hash";
  if (row.version !== VERSION) return `it has format version ${row.version}: upgrade foreman`;
  if (row.seq === due) return undefined;
  if (row.seq < due) return `row ${row.seq} stands there a second time`;
  return rows.some((other) => other?.seq === due)
    ? `it was moved: row ${row.seq} stands in its place`
    : `it was removed: row ${row.seq} comes next`;
}

/** Row `due` does not link to the one before. If what follows vouches for it, then that one is at fault. */
function brokenLink(due: number, rows: (Row | undefined)[], kept: Head | undefined): Break {
  const vouched = rows[due - 1]?.hash === (rows[due]?.prev ?? kept?.hash);
  return { row: vouched && due > 1 ? due - 1 : due, reason: `${REWRITTEN}: it no longer links to its neighbours` };
}

function breakInRows(lines: string[], rows: (Row | undefined)[], kept: Head | undefined): Break | undefined {
  for (const [index, line] of lines.entries()) {
    const reason = faultOf(line, index + 1, rows);
    if (reason) return { row: index + 1, reason };
    if (rows[index]?.prev !== (rows[index - 1] ?? START).hash) return brokenLink(index + 1, rows, kept);
  }
  return undefined;
}

/** Whether the chain reaches the head that was kept apart. Rows past it were written just before a crash. */
function breakAtHead(rows: Row[], kept: Kept, isBlank: boolean): Break | undefined {
  const next = rows.length + 1;
  const headless = (why: string) => ({ row: next, reason: `${why}, so rows may have been cut from here on` });
  if (!kept) return rows.length > 0 ? headless("the head file is gone") : undefined;
  if ("unreadable" in kept) return headless(`the head file cannot be read (${kept.unreadable})`);
  if (rows.length < kept.seq) {
    const what = isBlank ? "every row is gone" : "the tail was cut";
    return { row: next, reason: `${what}: the ledger reached row ${kept.seq}` };
  }
  if (kept.seq === 0 || rows[kept.seq - 1]?.hash === kept.hash) return undefined;
  return { row: kept.seq, reason: `${REWRITTEN}: it is not the row that the head file names` };
}

/** Line endings and blank lines, which an editor may change, are no part of any row. */
export function checkChain(text: string, kept: Kept): Chain {
  const head = headIn(kept);
  const all = text.split("\n").map((line) => line.trimEnd());
  const lines = all.filter(Boolean);
  const isBlank = lines.length === 0;
  const unended = all.at(-1);
  const fragment = unended && !parseRow(unended) ? lines.pop() : undefined;
  // A row that the head file counts was once whole, so no crash tore it: it was cut.
  const torn = lines.length >= (head?.seq ?? 0) ? fragment : undefined;
  const parsed = lines.map(parseRow);
  const rows = parsed.filter((row) => row !== undefined);
  return { lines, rows, torn, broken: breakInRows(lines, parsed, head) ?? breakAtHead(rows, kept, isBlank) };
}
