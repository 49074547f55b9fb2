/* oxlint-disable no-control-regex -- finding control characters is this file's job */
import { maskSecrets } from "./secrets.ts";

const BEYOND_ASCII = /[^\n -~]/;

/** ECMA-48, in 7-bit and 8-bit form. A string that is never terminated loses only its opener, so it can hide nothing. */
const ESCAPES = new RegExp(
  [
    /(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]/, // CSI
    /(?:\x1b[\]PX^_]|[\x90\x98\x9d-\x9f])[^\x07\x1b\x90\x98\x9c-\x9f]*(?:\x07|\x1b\\|\x9c)/, // OSC, DCS, SOS, PM, APC
    /\x1b[ -/]*[0-~]/,
  ]
    .map((part) => part.source)
    .join("|"),
  "g",
);

const LINE_BREAKS = /\r\n?|[\v\f\x85\u2028\u2029]/g;

/** Controls, bidi embeddings, overrides and isolates, characters of no width, tags, and halves of a surrogate pair. */
const INVISIBLE =
  /[\0-\x08\x0e-\x1f\x7f-\x9f\xad\u180e\u200b\u202a-\u202e\u2060-\u206f\ufeff\ufff9-\ufffb\u{e0000}-\u{e007f}\p{Cs}]/gu;

/** Joiners, direction marks and variation selectors serve emoji and other scripts. In ASCII they only split a word. */
const IDLE_MARKS = /(?<=[!-~])(?:[\u200c-\u200f\u061c]|\p{Variation_Selector}|\u034f){1,1024}(?=[!-~])/gu;

/** Most text is of Latin, Greek or Cyrillic letters, their punctuation and line feeds, and needs no further look. */
const BEYOND_PLAIN = /[^\n -~\xa0-\xac\xae-\u02ff\u0370-\u052f\u2010-\u2027]/;

function visible(text: string): string {
  return text
    .replace(ESCAPES, "")
    .replace(LINE_BREAKS, "\n")
    .replaceAll("\t", " ")
    .replace(INVISIBLE, "")
    .replace(IDLE_MARKS, "");
}

/** Text that is safe to show: nothing a terminal obeys, nothing hidden, and no secret, even one split by an escape. */
export function plain(text: string): string {
  return maskSecrets(BEYOND_PLAIN.test(text) ? visible(text) : text);
}

/** A value of foreman's own making, with every string in it made plain. */
export function plainDeep<T>(value: T): T {
  if (typeof value === "string") return plain(value) as T;
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(plainDeep) as T;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, plainDeep(item)])) as T;
}

let graphemes: Intl.Segmenter | undefined;

/** The start of the character, as a reader counts them, that holds `index`. */
function graphemeStart(text: string, index: number): number {
  const head = text.slice(0, index + 2);
  if (!BEYOND_ASCII.test(head)) return index;
  graphemes ??= new Intl.Segmenter();
  return graphemes.segment(head).containing(index)?.index ?? index;
}

/** Plain text cut to `max` UTF-16 units, "…" included: after a word if one ends nearby, and never inside a character. */
export function clip(text: string, max: number): string {
  const whole = text.trim();
  if (whole.length <= max) return whole;
  if (max < 1) return "";
  const wordEnd = Math.max(whole.lastIndexOf(" ", max - 1), whole.lastIndexOf("\n", max - 1));
  const end = wordEnd >= Math.max(max / 2, max - 30) ? wordEnd : graphemeStart(whole, max - 1);
  return `${whole.slice(0, end).trimEnd()}…`;
}

/** As `clip`, with each run of white space made one space. */
export function oneLine(text: string, max = 160): string {
  return clip(text.replace(/\s\s+|[^\S ]/g, " "), max);
}
