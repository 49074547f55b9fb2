import { after, plainWords } from "./phrases.ts";
import { remember } from "./remember.ts";

export interface Sentence {
  /** As it was written. */
  text: string;
  /** The speaker's own plain words, without opening fillers. */
  words: string;
  /** Ends in a question mark that is the speaker's own. */
  question: boolean;
  /** A heading, a table row or an unticked box: layout, not speech. */
  heading: boolean;
  /** Opens with a bullet or a list number. */
  item: boolean;
}

/** Characters read at each end of a long text: asks and claims lead or close a message. */
const END = 1500;

const FENCE = /(```|~~~)[^]*?(?:\1|$)/g;
const QUOTED_LINE = /^ {0,3}>.*/gm;
const BORROWED = new RegExp(
  [
    /`[^`\n]{1,500}`/,
    /(?:https?:\/\/|file:\/\/|www\.)\S*[^\s.,;:!?)]/,
    /["“„«][^"“”„«»\n]{1,400}["”“»]|「[^「」\n]{1,400}」/,
    /(?<!\S)['‘](?:[^'‘’\n]|['’](?=\w)){1,200}['’](?!\w)/,
    // A ternary outside a code span, and a doubt in brackets, hold a "?" that asks nothing.
    /(?<= )\? [^\n?:]{1,60} :(?= )|\([^()\n]{0,30}\?\)/,
  ]
    .map((pattern) => pattern.source)
    .join("|"),
  "g",
);
const BREAK = /\n|(?<![.!?؟])[.!?؟]+[*_)\]]{0,3}(?=\s)|[。！？]+|\.(?<=[a-z]{3}\.)(?=[A-Z][a-z]+ )/g;
const NO_END = /(?:^|[\s(])(?:e\.g|i\.e|vs|mrs?|ms|dr|st|approx|z\.b)\.$|^\s*\d{1,2}\.$/i;
const OPTIONS = /^ [([][^()[\]]{1,40}[)\]](?:\n|$)/;
export const QUESTION_MARK = /[?？؟]/;
const QUESTION = /[?？؟](?:[^\p{L}\p{N}§]{0,8}| [([][^()[\]]{1,40}[)\]])$/u;
const BULLET = /^(?:[-*•]|\d{1,2}[.)])\s+/;
const HEADING = /^(?:#{1,6} |Q: |\||(?:[-*] )?\[ \])/;

/** A long text's head and tail, less the word that the tail starts in. */
export function ends(text: string, each = END): string {
  if (text.length <= 2 * each) return text;
  const tail = text.slice(-each);
  return `${text.slice(0, each)}\n${tail.slice(tail.search(/\s/) + 1)}`;
}

/** Blanks a span at its own length, so that offsets hold. A quotation may end its sentence. */
function blank(span: string, at: number, text: string): string {
  const closes = /[.!?]["”’»]$/.test(span) && /^ [A-Z]/.test(text.slice(at + span.length, at + span.length + 2));
  return "§".repeat(span.length - 1) + (closes ? "." : "§");
}

const ownLines = (text: string) => text.replace(FENCE, "\n").replace(QUOTED_LINE, "");

/** Each sentence as written, and again with code, links and quotations blanked out. */
function split(text: string): [written: string, own: string][] {
  const own = text.replace(BORROWED, blank);
  const parts: [string, string][] = [];
  let start = 0;
  const cut = (end: number) => {
    const written = text.slice(start, end).trim();
    if (written) parts.push([written, own.slice(start, end).trim()]);
    start = end;
  };
  for (const { 0: mark, index } of own.matchAll(BREAK)) {
    const lead = own.slice(Math.max(start, index - 8), index + 1);
    if (mark === "." && NO_END.test(lead)) continue;
    if (mark === "?" && OPTIONS.test(own.slice(index + 1, index + 46))) continue;
    cut(index + mark.length);
  }
  cut(text.length);
  return parts;
}

/** A text's sentences as written, without fenced blocks and quoted lines. */
export const sentences = (text: string): string[] => split(ownLines(text)).map(([written]) => written);

/** The sentences at a text's two ends, ready for matching. */
export const read = remember((text): readonly Sentence[] =>
  split(ends(ownLines(text))).map(([written, own]) => ({
    text: written,
    words: after("filler", plainWords(own.replace(BULLET, ""))),
    question: QUESTION.test(own),
    heading: HEADING.test(own),
    item: BULLET.test(own),
  })),
);
