import type { Closing } from "../beads/close.ts";
import type { SpecView } from "../spec/list.ts";
import { oneLine } from "../text/plain.ts";
import { type Pen, prose } from "./parts.ts";
import { table } from "./table.ts";
import { hang } from "./wrap.ts";

function statusOf({ status, waitsFor, supersededBy, attested }: SpecView, { style }: Pen): string {
  const words = {
    open: "open",
    blocked: `waits for ${waitsFor.join(", ")}`,
    passed: style.added("passes"),
    superseded: style.dim(`superseded by ${supersededBy}`),
  }[status];
  return attested ? words : `${words}, ${style.warn("unattested")}`;
}

const TERMS = ["files", "forbid", "interfaces", "constraints", "verify"] as const;

/** One item to a line, under the name of its option. */
function termLines(entry: SpecView, width: number): string[] {
  const column = Math.max(...TERMS.map((term) => (entry[term] ? term.length : 0))) + 2;
  return TERMS.flatMap((term) =>
    [entry[term] ?? []]
      .flat()
      .flatMap((item, index) => hang(`   ${(index === 0 ? term : "").padEnd(column)}`, item, width)),
  );
}

export function entryLines(entry: SpecView, pen: Pen): string[] {
  const { id, description, category, steps, pin, evidence, bead } = entry;
  const { style } = pen;
  const width = Math.min(pen.columns, 120);
  return [
    ...hang(`${style.bold(String(id))}  `, style.bold(description), width),
    ...steps.flatMap((step, index) => hang(`   ${index + 1}. `, step, width)),
    ...termLines(entry, width),
    ...hang(
      "   ",
      `${statusOf(entry, pen)} ${style.dim(`· ${category}${bead ? ` · bead ${bead}` : ""} · pin ${pin.slice(0, 12)}`)}`,
      width,
    ),
    ...(evidence ? hang("   ", `Approved by ${evidence.checker} in ${evidence.run}: ${evidence.summary}`, width) : []),
  ];
}

/** `again` is the command that tries once more. */
export function closingLines(bead: string, closing: Closing, again: string, { style }: Pen): string[] {
  if (closing.state === "failed")
    return [
      style.warn(`The entry passes, but closing bead ${bead} failed: ${closing.error}`),
      `${closing.fix} Then: ${again}`,
    ];
  return [
    {
      closed: `Closed bead ${bead}.`,
      already: `Bead ${bead} was closed already.`,
      earlier: `Bead ${bead} was closed earlier, and is left as it is now.`,
    }[closing.state],
  ];
}

export function listLines(entries: SpecView[], pen: Pen): string[][] {
  if (entries.length === 0) return [['The spec has no entries. Add one: foreman spec add DESCRIPTION --steps "a|b"']];
  const contracts = entries.flatMap((entry) => {
    const terms = entry.status === "superseded" ? [] : termLines(entry, Math.min(pen.columns, 120));
    return terms.length > 0 ? [[`The contract of entry ${entry.id}:`, ...terms]] : [];
  });
  const rows = entries.map((entry) => [
    String(entry.id),
    statusOf(entry, pen),
    oneLine(entry.category, 30),
    oneLine(entry.description, 200),
  ]);
  const doubt =
    "This ledger never saw the unattested entries added, so it cannot vouch for them. Read them, then: foreman spec adopt";
  return [
    [table([["Id", "State", "Category", "Description"].map(pen.style.bold), ...rows], pen.columns)],
    ...contracts,
    entries.some(({ attested }) => !attested) ? prose(doubt, pen) : [],
  ];
}
