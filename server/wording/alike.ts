import { without } from "./phrases.ts";
import { remember } from "./remember.ts";
import { ends } from "./sentences.ts";

// Scripts written without spaces count by the character.
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|[a-z0-9_\u00c0-\u0dff\u1e00-\u1fff\uac00-\ud7af]+/gu;
const STAMP = /\b\d{4}-\d\d-\d\d(?:t[\d:.]{5,18}z?)?|\b\d{1,2}:\d\d(?::\d\d)?|\b[0-9a-f]{8}-[0-9a-f-]{27}/g;
const FILE = /(?<![\w./-])[\w/-]{1,200}\.[a-z][a-z0-9]{0,4}\b/g;

interface Profile {
  counts: Map<string, number>;
  length: number;
  /** The numbers, ids and file names, which move when work does. */
  marks: Set<string>;
}

const profile = remember((text): Profile => {
  const lower = ends(text).toLowerCase();
  const numbered = /\d/.test(lower);
  let words: string[] = (numbered ? lower.replace(STAMP, " ") : lower).match(WORD) ?? [];
  words = without("counter", words.join(" ")).split(" ").filter(Boolean);
  const counts = new Map<string, number>();
  for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  let squares = 0;
  for (const count of counts.values()) squares += count * count;
  const marks = new Set([...(numbered ? words.filter((word) => /\d/.test(word)) : []), ...(lower.match(FILE) ?? [])]);
  return { counts, length: Math.sqrt(squares), marks };
});

function cosine(a: Profile, b: Profile): number {
  let product = 0;
  for (const [word, count] of a.counts) product += count * (b.counts.get(word) ?? 0);
  return product / (a.length * b.length || 1);
}

const lacksMarkOf = (a: Profile, b: Profile) => [...b.marks].some((mark) => !a.marks.has(mark));

/** Two messages repeat each other: their words are alike, and no number, id or file has moved on. */
export function alike(a: string, b: string, threshold = 0.9): boolean {
  if (a === b) return true;
  const [first, second] = [profile(a), profile(b)];
  return cosine(first, second) >= threshold - 1e-9 && !(lacksMarkOf(first, second) && lacksMarkOf(second, first));
}
