import type { Row } from "../ledger/row.ts";
import type { Verification } from "../ledger/verify.ts";
import { oneLine, plain } from "../text/plain.ts";
import { plural } from "../text/plural.ts";
import { type Pen, blocks, fixtureBanner, prose } from "./parts.ts";
import { hang, pad, widthOf } from "./wrap.ts";

type Verdict = Omit<Verification, "rows"> & { fixture: boolean };

interface Listing extends Verdict {
  rows: Row[];
  total: number;
  matching: number;
}

/** Bookkeeping, which --json has. */
const UNSHOWN = new Set([
  "version",
  "seq",
  "at",
  "type",
  "prev",
  "hash",
  "blob",
  "effect",
  "plan",
  "result",
  "through",
]);
/** These read as a phrase without their keys. */
const BARE = new Set(["state", "action", "kind", "name", "run", "verdict"]);
/** These read as a phrase behind a word. */
const LEADS = new Map([
  ["spec", "entry"],
  ["pin", "pin"],
  ["checker", "by"],
  ["review", "token"],
]);
/** Sentences, which come last. */
const PROSE = ["task", "summary", "reason", "approved"];
const MAX_DETAIL = 600;
const HASH = /^(?:[\da-f]{24}|[\da-f]{64})$/;

function wordsOf(value: unknown): string {
  if (Array.isArray(value)) return value.map(wordsOf).join(", ");
  return typeof value === "string" ? value : JSON.stringify(value);
}

function fieldOf(key: string, value: unknown): string {
  const words = wordsOf(value);
  if (BARE.has(key)) return words;
  const lead = LEADS.get(key);
  return lead ? `${lead} ${HASH.test(words) ? words.slice(0, 12) : words}` : `${key}=${words}`;
}

function detailOf(row: Row): string {
  // A run's rows name their bot, and its id would only push the task off the line.
  const isShown = (key: string) => !UNSHOWN.has(key) && !PROSE.includes(key) && !(key === "id" && "run" in row);
  const fields = Object.entries(row)
    .filter(([key, value]) => isShown(key) && value !== null)
    .map(([key, value]) => fieldOf(key, value));
  const sentences = PROSE.filter((key) => row[key]).map(
    (key) => `· ${key === "approved" ? "let through: " : ""}${wordsOf(row[key])}`,
  );
  return oneLine(plain([row.type, ...fields, ...sentences].join(" ")), MAX_DETAIL);
}

function rowLines(rows: Row[], { style, columns }: Pen): string[] {
  const digits = widthOf(String(rows.at(-1)?.seq));
  return rows.flatMap((row) => {
    const at = `${oneLine(plain(row.at.slice(0, 19)))}Z`;
    return hang(`${pad(String(row.seq), digits)}  ${style.dim(at)}  `, detailOf(row), columns);
  });
}

function faultLines({ status, row, reason, fix }: Verdict, pen: Pen): string[] {
  const { style } = pen;
  if (status === "intact") return [];
  if (status === "torn") return prose(style.warn(`Row ${row} is incomplete: ${reason}.`), pen);
  return [
    ...prose(style.error(`BROKEN${row ? ` at row ${row}` : ""}: ${reason}.`), pen),
    ...(fix ? prose(`${style.bold("Fix:")} ${fix}`, pen) : []),
  ];
}

export function renderVerification(result: Verdict & { rows: number; cannotProve: string }, pen: Pen): string {
  const { fixture, ok, rows, head, cannotProve } = result;
  return blocks(
    fixtureBanner(fixture, pen),
    ok ? [`The chain holds: ${plural(rows, "row")}.`, ...(head ? [`Head: ${head}`] : [])] : [],
    faultLines(result, pen),
    prose(pen.style.dim(`What this cannot prove: ${cannotProve}`), pen),
  );
}

export function renderListing(listing: Listing, pen: Pen): string {
  const { fixture, rows, total, matching } = listing;
  const more = rows.length < matching ? `; --limit shows more of the ${matching} that match` : "";
  const count = total > 0 ? `${rows.length} of ${plural(total, "row")}${more}.` : "The ledger is empty.";
  return blocks(
    fixtureBanner(fixture, pen),
    rowLines(rows, pen),
    prose(pen.style.dim(count), pen),
    faultLines(listing, pen),
  );
}
