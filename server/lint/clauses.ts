// The words of a sentence, and how far its negations reach.
import { VERB_RULES } from "./verbs.ts";
import {
  CONDITIONS,
  JOINERS,
  LINKS,
  NARROW_NEGATIONS,
  NEGATIONS,
  NOT_NEGATED,
  OBJECT_STARTS,
  QUESTION_WORDS,
  TURNS,
} from "./words.ts";

export interface Token {
  /** In lower case. */
  word: string;
  index: number;
  /** It lies in the reach of a negation or a question. */
  muted: boolean;
}

/** A word, path or address whole, or else a mark that parts clauses. */
const TOKEN =
  /[\p{L}\p{N}$€£¥#@+/~](?:[\p{L}\p{N}\p{Cf}$€£%/]|['’.:@_-](?=[\p{L}\p{N}/])|,(?=\d)){0,500}|[,:(—–\n&|>]|(?<=\s)-(?=\s)/gu;
const LIST_LENGTH = 24;

export const VERB_STARTS = new Set(
  VERB_RULES.flatMap(({ verbs }) => verbs.split(", ").map((verb) => verb.split(" ")[0])),
);

export const isMark = (word: string): boolean => /^[,:(—–\n&|>-]$/.test(word);
export const opensClause = (word: string): boolean => isMark(word) || JOINERS.has(word);
const isOr = (word: string): boolean => word === "or" || word === "nor";

/** Whether the comma at `at` lies in a list that "or" ends: "never delete, publish or pay". */
function isInList(words: string[], at: number): boolean {
  const ahead = words.slice(at + 1, at + 1 + LIST_LENGTH);
  if (!isOr(ahead.find((word) => JOINERS.has(word)) ?? "")) return false;
  // "Don't ask, delete it or archive it" is no list: an action with an object follows something that is no action.
  const afterAction = words.slice(Math.max(0, at - 5), at).some((word) => VERB_STARTS.has(word));
  return afterAction || isOr(ahead[0] ?? "") || !OBJECT_STARTS.has(ahead[1] ?? "");
}

/** Whether a negation goes on past the word at `at`. */
function carriesOn(words: string[], at: number): boolean {
  const [previous = "", word = "", following = ""] = [words[at - 1], words[at], words[at + 1]];
  if (NEGATIONS.has(previous) && isMark(word)) return word !== "," || following === "ever";
  if (word === ",") return previous === "ever" || isInList(words, at);
  if (word === "and") return VERB_STARTS.has(previous);
  if (word === "\n") return !VERB_STARTS.has(following) || opensClause(previous) || previous === "to";
  return isOr(word) || !(opensClause(word) || TURNS.has(word));
}

function mutedAmong(words: string[], isQuestion: boolean): boolean[] {
  let [muted, inCondition] = [false, false];
  let covered = -1;
  return words.map((word, at) => {
    const following = words[at + 1] ?? "";
    const negates = NEGATIONS.has(word) && !NOT_NEGATED.has(following) && !(word === "not" && words[at - 1] === "why");
    if (NARROW_NEGATIONS.has(word) || (negates && inCondition)) covered = at + 1;
    else if (negates) muted = true;
    else if (at === 0 && isQuestion && QUESTION_WORDS.has(word)) muted = !/^(?:about|not|don't)$/.test(following);
    else muted &&= carriesOn(words, at);
    inCondition = CONDITIONS.has(word) || (inCondition && !opensClause(word));
    return muted || at === covered;
  });
}

export function tokensOf(sentence: string): Token[] {
  const matches = [...sentence.matchAll(TOKEN)];
  const words = matches.map(([word]) =>
    word
      .normalize("NFKC")
      .toLowerCase()
      .replace(/\p{Cf}/gu, "")
      .replaceAll("’", "'"),
  );
  const muted = mutedAmong(words, sentence.endsWith("?"));
  return matches.map(({ index }, at) => ({ word: words[at] ?? "", index, muted: muted[at] ?? false }));
}

/**
 * The matches that begin outside the reach of any negation. They have to come in the order of the text. With `strict`,
 * for text that may be hostile, a negation has to lead right up to a match.
 */
export function affirmed<T extends { index: number }>(matches: T[], tokens: Token[], strict = false): T[] {
  let at = 0;
  return matches.filter(({ index }) => {
    while ((tokens[at]?.index ?? index) < index) at++;
    const previous = tokens[at - 1]?.word ?? "";
    return !tokens[at]?.muted || (strict && !NEGATIONS.has(previous) && !LINKS.has(previous));
  });
}
