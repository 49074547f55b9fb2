import { after, plainSpelt, speltOut } from "./phrases.ts";
import { remember } from "./remember.ts";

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
/** Each of those holds one of these. */
const BORROWED_CUE = /[`"“„«「'‘?]|:\/\/|www\./;
const BREAK = /\n|(?<![.!?؟])[.!?؟]+[*_)\]]{0,3}(?=\s)|[。！？]+|\.(?<=[a-z]{3}\.)(?=[A-Z][a-z]+ )/g;
const NO_END = /(?:^|[\s(])(?:e\.g|i\.e|vs|mrs?|ms|dr|st|approx|z\.b)\.$|^\s*\d{1,2}\.$/i;
const OPTIONS = /^ [([][^()[\]]{1,40}[)\]](?:\n|$)/;
const QUESTION = /[?？؟](?:[^\p{L}\p{N}§]{0,8}| [([][^()[\]]{1,40}[)\]])$/u;
const BULLET = /^(?:[-*•]|\d{1,2}[.)])\s+/;
const HEADING = /^(?:#{1,6} |Q: |\||(?:[-*] )?\[ \])/;

/** Most readers settle on one sentence or one sign, so each part is worked out when it is first asked for. */
export class Sentence {
  /** As it was written. */
  readonly text: string;
  /** With code, links and quotations blanked out. */
  readonly #own: string;
  #spelt: string | undefined;
  #words: string | undefined;
  #question: boolean | undefined;

  constructor(text: string, own: string) {
    this.text = text;
    this.#own = own;
  }

  /** What a screen looks at: less work than its words. */
  get spelt(): string {
    return (this.#spelt ??= speltOut(this.#own.replace(BULLET, "")));
  }

  /** The speaker's own plain words, without opening fillers. */
  get words(): string {
    return (this.#words ??= after("filler", plainSpelt(this.spelt)));
  }

  /** Ends in a question mark that is the speaker's own. */
  get question(): boolean {
    return (this.#question ??= QUESTION.test(this.#own));
  }

  /** A heading, a table row or an unticked box: layout, not speech. */
  get heading(): boolean {
    return HEADING.test(this.#own);
  }

  /** Opens with a bullet or a list number. */
  get item(): boolean {
    return BULLET.test(this.#own);
  }
}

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

const ownLines = (text: string) => (/[`~>]/.test(text) ? text.replace(FENCE, "\n").replace(QUOTED_LINE, "") : text);

function split(text: string): Sentence[] {
  const own = BORROWED_CUE.test(text) ? text.replace(BORROWED, blank) : text;
  const parts: Sentence[] = [];
  let start = 0;
  const cut = (end: number) => {
    const written = text.slice(start, end).trim();
    if (written) parts.push(new Sentence(written, own === text ? written : own.slice(start, end).trim()));
    start = end;
  };
  for (let found = BREAK.exec(own); found; found = BREAK.exec(own)) {
    const { 0: mark, index } = found;
    const lead = own.slice(Math.max(start, index - 8), index + 1);
    if (mark === "." && NO_END.test(lead)) continue;
    if (mark === "?" && OPTIONS.test(own.slice(index + 1, index + 46))) continue;
    cut(index + mark.length);
  }
  cut(text.length);
  return parts;
}

/** A text's sentences as written, without fenced blocks and quoted lines. */
export const sentences = (text: string): string[] => split(ownLines(text)).map((sentence) => sentence.text);

/** The sentences at a text's two ends, ready for matching. */
export const read = remember((text): readonly Sentence[] => split(ends(ownLines(text))));
