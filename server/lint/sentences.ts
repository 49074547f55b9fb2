interface Sentence {
  text: string;
  index: number;
}

// A line break ends a sentence unless the next line goes on in lower case, as wrapped prose does.
const END = /[.!?;。](?=\s|$)|\n(?![ \t]{0,80}\p{Ll})/gu;

/** The sentences of a text, each with its closing mark and its offset. */
export function sentencesOf(text: string, end = END): Sentence[] {
  const ends = [...Array.from(text.matchAll(end), (match) => match.index + 1), text.length];
  return ends
    .map((to, n) => ({ text: text.slice(ends[n - 1] ?? 0, to), index: ends[n - 1] ?? 0 }))
    .filter((sentence) => sentence.text.trim());
}

const AROUND = 120;

/** The part of a sentence around `offset`, on one line. */
export function excerptOf(sentence: string, offset: number): string {
  const [from, to] = [Math.max(0, offset - AROUND), offset + AROUND];
  // A word that the cut goes through is left out, so that no half of a secret escapes masking.
  const words = sentence.slice(from, to).split(/\s+/);
  if (from > 0) words[0] = "…";
  if (to < sentence.length) words[words.length - 1] = "…";
  return words.join(" ").trim();
}
