import { after, plainWords } from "./phrases.ts";
import { remember } from "./remember.ts";

export interface Sentence {
  /** As it was written. */
  text: string;
  /** The speaker's own plain words, without opening fillers. */
  words: string;
  /** Ends in a question mark that is the speaker's own. */
  question: boolean;
  heading: boolean;
}

/** Characters read at each end of a long text: asks and claims lead or close a message. */
const END = 1500;

const FENCE = /(```|~~~)[^]*?(?:\1|$)/g;
const QUOTED_LINE = /^ {0,3}>.*/gm;
const BORROWED =
  /`[^`\n]{1,500}`|(?:https?:\/\/|file:\/\/|www\.)\S*[^\s.,;:!?)]|["“„«][^"“”„«»\n]{1,400}["”“»]|「[^「」\n]{1,400}」|(?<!\S)['‘][^'‘’\n]{1,200}['’](?!\w)/g;
const BREAK = /\n|(?<![.!?؟])[.!?؟]+[*_)\]]{0,3}(?=\s)|[。！？]+/g;
const ABBREVIATION = /(?:^|[\s(])(?:e\.g|i\.e|vs|mrs?|ms|dr|st|approx|z\.b|[ap]\.m(?=\. [^A-Z]))\.$/i;
const QUESTION = /[?？؟][^\p{L}\p{N}§]{0,8}$|[?？؟] ?[([][^()[\]]{1,40}[)\]]$/u;
const BULLET = /^(?:[-*•]|\d{1,2}[.)])\s+/;
const HEADING = /^#{1,6} |^Q: /;

/** A long text's head and tail, less the word that each cut goes through. */
export function ends(text: string): string {
  if (text.length <= 2 * END) return text;
  const tail = text.slice(-END);
  return `${text.slice(0, END)}\n${tail.slice(tail.search(/\s/) + 1)}`;
}

const ownLines = (text: string) => text.replace(FENCE, "\n").replace(QUOTED_LINE, "");

/** Each sentence as written, and again with code, links and quotations blanked out. */
function split(text: string): [written: string, own: string][] {
  const own = text.replace(BORROWED, (span) => "§".repeat(span.length));
  const parts: [string, string][] = [];
  let start = 0;
  const cut = (end: number) => {
    const written = text.slice(start, end).trim();
    if (written) parts.push([written, own.slice(start, end).trim()]);
    start = end;
  };
  for (const { 0: mark, index } of own.matchAll(BREAK)) {
    const lead = own.slice(Math.max(start, index - 8), index + 1);
    if (mark === "." && (ABBREVIATION.test(lead) || /^\s*\d{1,2}\.$/.test(lead))) continue;
    if (mark === "?" && /^ [([][^()[\]]{1,40}[)\]](?:\n|$)/.test(own.slice(index + 1, index + 46))) continue;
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
  })),
);
