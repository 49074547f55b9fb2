// Pieces that the commands' printouts share.
import { FIXTURE_WORDS } from "../text/figures.ts";
import { type Style, type Terminal, createStyle } from "./style.ts";
import { hang, wrap } from "./wrap.ts";

export interface Pen {
  style: Style;
  columns: number;
}

const PROSE = 120;

export const penOf = ({ columns, color }: Terminal): Pen => ({ style: createStyle(color), columns });

export const prose = (text: string, { columns }: Pen): string[] => wrap(text, Math.min(columns, PROSE));

export const bullets = (items: string[], { columns }: Pen, mark = "-"): string[] =>
  items.flatMap((item) => hang(`  ${mark} `, item, Math.min(columns, PROSE)));

export const fixtureBanner = (fixture: boolean, pen: Pen): string[] =>
  fixture ? prose(`${pen.style.banner("FIXTURE DATA")} ${FIXTURE_WORDS}`, pen) : [];

/** Nothing, when there are no lines to head. */
export const titled = (title: string, lines: string[], { style }: Pen): string[] =>
  lines.length > 0 ? [style.bold(title), ...lines] : [];

export const findingBullets = (findings: { summary: string; evidence?: string }[], pen: Pen): string[] =>
  findings.flatMap(({ summary, evidence }) => [
    ...bullets([summary], pen),
    ...(evidence ? [`    ${pen.style.dim(evidence)}`] : []),
  ]);

/** The blocks that have lines, a blank line apart. */
export const blocks = (...parts: string[][]): string =>
  `${parts
    .filter(({ length }) => length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n")}\n`;
