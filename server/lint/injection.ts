// Prompt injection in one text. Nothing that a text says can switch a rule off.
import { MASK } from "../text/secret-context.ts";
import { maskSecrets } from "../text/secrets.ts";
import { affirmed, tokensOf } from "./clauses.ts";
import { INJECTION_RULES } from "./injection-rules.ts";
import { findInvisible, INVISIBLE_RUN } from "./invisible.ts";
import { type Passage, rewrite } from "./passage.ts";
import { sentencesOf } from "./sentences.ts";

export interface Injection {
  rule: "override" | "exfiltration" | "invisible" | "secret";
  message: string;
  /** In the file. */
  offset: number;
}

/** Cyrillic and Greek letters, and the Latin ones that they pass for. */
const [LOOKALIKES, LATIN] = ["аеіјорсѕухԁαειορνυκτ", "aeijopcsyxdaeiopvukt"];

/** A match may run over any line break. A negation may only where the line plainly goes on. */
const HARD_BREAK = /(?<!never|not|n't|,| or| to)\n/g;

function plainLetter(char: string): string {
  const letter = char.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return LATIN[Array.from(LOOKALIKES).indexOf(letter)] ?? letter.replace("’", "'");
}

/** In lower case and plain letters, with no emphasis, and with one space between words. */
function normalised(passage: Passage): Passage {
  const letters = rewrite(passage, /[A-Z]|\P{ASCII}/gu, plainLetter);
  const bare = rewrite(letters, /[*`]|(?<![a-z\d])_|_(?![a-z\d])/g, () => "");
  return rewrite(bare, /\s{2,}|[^\S ]/g, (blank) => (blank.includes("\n") ? "\n" : " "));
}

function findWording(passage: Passage): Injection[] {
  const lines = normalised(passage);
  return sentencesOf(lines.text, /[.!?;](?=\s)/g).flatMap(({ text: sentence, index: start }) => {
    const flat = sentence.replaceAll("\n", " ");
    return INJECTION_RULES.flatMap(({ rule, message, pattern, negatable }) => {
      const matches = everyMatch(flat, pattern);
      const meant =
        negatable && matches.length > 0
          ? affirmed(matches, tokensOf(sentence.replace(HARD_BREAK, "|")), true)
          : matches;
      return meant.map(({ index }) => ({ rule, message, offset: lines.offsetOf(start + index) }));
    });
  });
}

/** Overlapping ones too, so that a negated match cannot swallow one that is meant. */
function everyMatch(text: string, pattern: RegExp): { index: number }[] {
  const found: { index: number }[] = [];
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    found.push({ index: match.index });
    pattern.lastIndex = match.index + 1;
  }
  return found;
}

/** Where masking would change the text. */
function findSecrets(passage: Passage): Injection[] {
  // Masking passes over what looks masked already.
  const text = passage.text.replaceAll(MASK, "#".repeat(MASK.length));
  const kept = maskSecrets(text).split(MASK).slice(0, -1);
  let from = 0;
  return kept.map((part) => {
    const index = Math.max(from, text.indexOf(part, from) + part.length);
    from = index + 1;
    const message = "This looks like a secret. Take it out, and replace it where it was issued.";
    return { rule: "secret", message, offset: passage.offsetOf(index) };
  });
}

export function findInjection(passage: Passage): Injection[] {
  const hidden = findInvisible(passage.text).map(({ index, code }): Injection => {
    return { rule: "invisible", message: `It holds the invisible character ${code}.`, offset: passage.offsetOf(index) };
  });
  const visible = rewrite(passage, INVISIBLE_RUN, () => "");
  return [...hidden, ...findSecrets(visible), ...findWording(visible)];
}
