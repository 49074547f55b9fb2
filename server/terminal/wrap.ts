/* oxlint-disable no-control-regex -- styles are escape sequences, and take no room */
import type StringWidth from "string-width";

const STYLE = /\x1b\[[\d;]*m/g;
const STYLE_END = /\[(?:0|2\d|39|49)m$/;
const AROUND_STYLES = /(\x1b\[[\d;]*m)/;

/** Latin letters and the marks that foreman draws with; then the common characters of other scripts, by their width. */
const LATIN = " -~·À-ž–—‘’“”…─│●○";
const NARROW = "\xa1-\xac\xae-\xbf\u0391-\u03a1\u03a3-\u0482•€←-↓";
const WIDE = "\\p{Emoji_Presentation}、。「」ぁ-ゖァ-ー\u4e00-\u9fff가-힣！-～";

const NEEDS_MEASURING = new RegExp(`[^${LATIN}]`);
const ONE_CELL = new RegExp(`^[${NARROW}]$`);
const TWO_CELLS = new RegExp(`^(?!\\p{RI})[${WIDE}]$`, "u");
/** Without one of these, each code point is a character by itself. */
const MAY_JOIN = new RegExp(`[^${LATIN}${NARROW}${WIDE}]|[\\p{RI}\\p{Emoji_Modifier}]`, "u");

const measured = new Map<string, number>();
let graphemes: Intl.Segmenter | undefined;

function graphemesOf(text: string): string[] {
  if (!NEEDS_MEASURING.test(text)) return text.split("");
  if (!MAY_JOIN.test(text)) return Array.from(text);
  graphemes ??= new Intl.Segmenter();
  return Array.from(graphemes.segment(text), ({ segment }) => segment);
}

/** string-width is slow to load and to run. Most reports never need it, and any has few distinct characters. */
function cellsOf(grapheme: string): number {
  if (!NEEDS_MEASURING.test(grapheme) || ONE_CELL.test(grapheme)) return 1;
  if (TWO_CELLS.test(grapheme)) return 2;
  // Unlike an import, this is bundled and still runs only when it is reached.
  const { default: stringWidth } = require("string-width") as { default: typeof StringWidth };
  const cells = measured.get(grapheme) ?? stringWidth(grapheme);
  measured.set(grapheme, cells);
  return cells;
}

/** The cells that one line takes in a terminal. */
export function widthOf(text: string): number {
  const bare = text.replace(STYLE, "");
  return NEEDS_MEASURING.test(bare) ? graphemesOf(bare).reduce((sum, one) => sum + cellsOf(one), 0) : bare.length;
}

export const pad = (text: string, width: number): string => text + " ".repeat(Math.max(0, width - widthOf(text)));

/** Cuts between characters, into pieces of at most `width` cells. */
function split(text: string, width: number): string[] {
  const pieces = [""];
  let used = 0;
  for (const unit of text.split(AROUND_STYLES).flatMap((part, index) => (index % 2 ? part : graphemesOf(part)))) {
    const cells = unit.startsWith("\x1b") ? 0 : cellsOf(unit);
    if (used > 0 && used + cells > width) {
      pieces.push("");
      used = 0;
    }
    pieces[pieces.length - 1] += unit;
    used += cells;
  }
  return pieces;
}

/** Unstyled text cut to `width` cells, "…" included. */
export const truncate = (text: string, width: number): string =>
  widthOf(text) <= width ? text : `${split(text, width - 1)[0]?.trimEnd()}…`;

/** Ends each line's styles and starts them again on the next, so that none runs into a margin or another column. */
function sealStyles(lines: string[]): string[] {
  const open: string[] = [];
  return lines.map((line) => {
    const reopened = open.join("");
    for (const code of line.match(STYLE) ?? []) {
      if (STYLE_END.test(code)) open.pop();
      else open.push(code);
    }
    return reopened + line + (open.length ? "\x1b[0m" : "");
  });
}

/** As many parts on each line as fit, with `separator` between them. `divide` breaks a part that is too wide. */
function fill(parts: string[], separator: string, width: number, divide: typeof split): string[] {
  const lines: string[] = [];
  const gap = widthOf(separator);
  let used = Infinity;
  for (const part of parts) {
    const cells = widthOf(part);
    if (used + gap + cells <= width) {
      lines[lines.length - 1] += separator + part;
      used += gap + cells;
    } else {
      for (const piece of cells > width ? divide(part, width) : [part]) lines.push(piece);
      used = widthOf(lines.at(-1) ?? "");
    }
  }
  return lines;
}

/** Lines of at most `width` cells, broken at spaces where it can. The text may be styled and hold line breaks. */
export function wrap(text: string, width: number): string[] {
  return sealStyles(
    text.split("\n").flatMap((line) => (widthOf(line) <= width ? line : fill(line.split(" "), " ", width, split))),
  );
}

/** Phrases in a row, broken between phrases where it can. */
export const wrapPhrases = (phrases: string[], separator: string, width: number): string[] =>
  fill(phrases, separator, width, wrap);

export const indent = (lines: string[], margin = "  "): string[] => lines.map((line) => line && margin + line);

/** Wraps after `label`, with later lines set in as far as the first. */
export function hang(label: string, text: string, width: number): string[] {
  const margin = widthOf(label);
  return wrap(text, width - margin).map((line, index) => (index ? " ".repeat(margin) : label) + line);
}
