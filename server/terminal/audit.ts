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
const UNSHOWN = new Set(["version", "seq", "at", "type", "prev", "hash", "blob", "effect", "plan"]);
/** These read as a phrase without their keys. */
const BARE = new Set(["state", "action", "kind", "name"]);
const MAX_DETAIL = 600;

function detailOf({ reason, ...row }: Row): string {
  const words = (value: unknown) => (typeof value === "string" ? value : JSON.stringify(value));
  const fields = Object.entries(row)
    .filter(([key, value]) => !UNSHOWN.has(key) && value !== null)
    .map(([key, value]) => (BARE.has(key) ? words(value) : `${key}=${words(value)}`));
  return oneLine(plain([row.type, ...fields, ...(reason ? ["·", words(reason)] : [])].join(" ")), MAX_DETAIL);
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
