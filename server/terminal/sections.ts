import { groupBy } from "../model/collections.ts";
import { type Pen, prose } from "./parts.ts";
import { table } from "./table.ts";
import { hang, indent } from "./wrap.ts";

export interface Item {
  section: string;
  /** One row or more, each with something in it. */
  rows: string[][];
  /** Set in below its rows, across all columns. */
  notes?: string[];
}

const MARGIN = "  ";

/** A block for each section, in columns that line up across them all. `heads` go above the first. */
export function sections(items: Item[], pen: Pen, heads?: string[]): string[][] {
  const headRows = heads ? [heads.map(pen.style.dim), []] : [];
  // An empty row after each item prints as a blank line, which tells the items apart again.
  const texts = table([...headRows, ...items.flatMap(({ rows }) => [...rows, []])], pen.columns - MARGIN.length)
    .trimEnd()
    .split("\n\n");
  const linesOf = (text = "") => indent(text.split("\n"), MARGIN);
  const top = heads ? linesOf(texts.shift()) : [];
  const drawn = items.map(({ section, notes = [] }, index) => ({
    section,
    lines: [...linesOf(texts[index]), ...notes.flatMap((note) => hang(MARGIN.repeat(2), note, pen.columns))],
  }));
  return [...groupBy(drawn, ({ section }) => section)].map(([section, members], index) => [
    ...(index === 0 ? top : []),
    ...prose(pen.style.bold(section), pen),
    ...members.flatMap(({ lines }) => lines),
  ]);
}
