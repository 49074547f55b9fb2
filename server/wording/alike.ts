import { has, without } from "./phrases.ts";
import { ends } from "./sentences.ts";

/** Characters compared at each end of a long text. */
const END = 4000;

// Scripts written without spaces count by the character.
const WORD = /[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]|[\w\u00c0-\u0dff\u1000-\u1fff\uac00-\ud7af]+/g;
/** Dates, clock times, UUIDs, and tries or seconds counted in Chinese or Japanese. */
const STAMP =
  /\b(?:\d{4}-\d\d-\d\d(?:t[\d:.]{5,18}z?)?|\d{1,2}:\d\d(?::\d\d(?:\.\d{1,9})?)?|[\da-f]{8}-[\da-f-]{27}|\d{1,6} ?(?:次|回目|秒))/g;
/** A small count that belongs to no noun: "(2)", "[#2]", ", #2", "again #2", "2/5", "(2 of 5)". */
const TALLY =
  /(?<=[([]|[,:–—] |again )#?\d\d?(?: of \d\d?)?(?=[)\]…]|\.(?!\d)|$)|(?<![\w/.])\d\d? ?\/ ?\d\d?(?![\w/])/g;
const FILE = /(?<![\w./-])[\w./-]{1,200}\.[a-z][a-z\d]{0,4}\b/g;
const DIGIT = /\d/;
/** A capital within a sentence: a person, a company, a month. */
const NAME = /(?<=[a-z,] )\p{Lu}\p{Ll}+/gu;

/** What a text is compared by. */
interface Profile {
  counts: Map<string, number>;
  norm: number;
  words: string[];
  text: string;
}

/** Without what only counts time or tries. */
function wordsOf(text: string): string[] {
  const unstamped = text.replace(STAMP, " ");
  let words: string[] = unstamped.match(WORD) ?? [];
  let joined = words.join(" ");
  if (has("retry", joined)) {
    words = unstamped.replace(TALLY, " ").match(WORD) ?? [];
    joined = words.join(" ");
  }
  const uncounted = without("counter", joined, "§");
  return uncounted === joined ? words : uncounted.split(" ");
}

function profileOf(whole: string): Profile {
  const text = ends(whole, END);
  const words = wordsOf(text.toLowerCase());
  const counts = new Map<string, number>();
  let squares = 0;
  for (const word of words) {
    const count = counts.get(word) ?? 0;
    counts.set(word, count + 1);
    squares += 2 * count + 1;
  }
  return { counts, norm: Math.sqrt(squares), words, text };
}

function cosine(a: Profile, b: Profile): number {
  let product = 0;
  for (const word of a.words) product += b.counts.get(word) ?? 0;
  return product / (a.norm * b.norm || 1);
}

/** One name has taken the place of another. One that is only added or dropped is rewording. */
function replaced(before: string[], now: string[]): boolean {
  const [old, fresh] = [new Set(before), new Set(now)];
  return now.some((name) => !old.has(name)) && before.some((name) => !fresh.has(name));
}

const numbers = ({ words }: Profile) => words.filter((word) => DIGIT.test(word));
const files = ({ text }: Profile) => text.toLowerCase().match(FILE) ?? [];
const names = ({ text }: Profile) => text.match(NAME) ?? [];

/** Numbers, ids, names and files move when work does. */
function movedOn(a: Profile, b: Profile): boolean {
  const [before, now] = [numbers(a), numbers(b)];
  const counted = before.length === now.length ? before.some((value, i) => value !== now[i]) : replaced(before, now);
  return counted || replaced(files(a), files(b)) || replaced(names(a), names(b));
}

/** A message that is compared with several others, and keeps its profile between them. */
export interface Compared {
  text: string;
  profile?: Profile;
}

const compared = (message: string | Compared): Compared => (typeof message === "string" ? { text: message } : message);

/** Two messages repeat each other: their words are alike, and no number, id, name or file has moved on. */
export function alike(one: string | Compared, other: string | Compared, threshold = 0.9): boolean {
  const a = compared(one);
  const b = compared(other);
  if (a.text === b.text) return true;
  const first = (a.profile ??= profileOf(a.text));
  const second = (b.profile ??= profileOf(b.text));
  // The allowance keeps rounding from failing equal word counts at a threshold of 1.
  return cosine(first, second) >= threshold - 1e-9 && !movedOn(first, second);
}
