// The words of a sentence, and how far its negations reach.
import { VERB_RULES } from "./verbs.ts";
import {
  ASIDES,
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
/** Here "no" forbids the whole clause. */
const ON_NO_ACCOUNT =
  /\b(?:under no (?:circumstances?|conditions?)|on no account|at no (?:point|time)|in no (?:case|event))(?: (?:should|may|must|shall|can) you)?$/;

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

/** Where an aside that follows the negation at `at` closes, or else `at`. */
function asideEnd(words: string[], at: number): number {
  const [mark = "", ...ahead] = words.slice(at + 1, at + 1 + LIST_LENGTH);
  // "Ready or not, at noon, deploy" forbids nothing.
  if (!/^[,—–-]$/.test(mark) || !ASIDES.has(ahead[0] ?? "") || isOr(words[at - 1] ?? "")) return at;
  return ahead.includes(mark) ? at + 2 + ahead.indexOf(mark) : at;
}

function negatesAt(words: string[], at: number): boolean {
  const [previous = "", word = "", following = ""] = [words[at - 1], words[at], words[at + 1]];
  if (word === "no") return ON_NO_ACCOUNT.test(`${previous} no ${following}`);
  return NEGATIONS.has(word) && !NOT_NEGATED.has(following) && !(word === "not" && previous === "why");
}

function mutedAmong(words: string[], isQuestion: boolean): boolean[] {
  let [muted, inCondition] = [false, false];
  let [covered, aside] = [-1, -1];
  return words.map((word, at) => {
    if (at <= aside) return true;
    const following = words[at + 1] ?? "";
    const negates = negatesAt(words, at);
    if (negates && !inCondition) [muted, aside] = [true, asideEnd(words, at)];
    else if (negates || NARROW_NEGATIONS.has(word)) covered = at + 1;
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

function leadsUpTo(tokens: Token[], at: number): boolean {
  const lead = tokens.slice(Math.max(0, at - 5), at).map(({ word }) => word);
  const previous = lead.at(-1) ?? "";
  return NEGATIONS.has(previous) || LINKS.has(previous) || ON_NO_ACCOUNT.test(lead.join(" "));
}

/**
 * The matches that begin outside the reach of any negation. They have to come in the order of the text. With `strict`,
 * for text that may be hostile, a negation has to lead right up to a match.
 */
export function affirmed<T extends { index: number }>(matches: T[], tokens: Token[], strict = false): T[] {
  let at = 0;
  return matches.filter(({ index }) => {
    while ((tokens[at]?.index ?? index) < index) at++;
    return !tokens[at]?.muted || (strict && !leadsUpTo(tokens, at));
  });
}
