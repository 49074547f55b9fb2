import { excerptOf, sentencesOf } from "./sentences.ts";
import * as rules from "./verbs.ts";

export interface Irreversible {
  verb: string;
  category: rules.Category;
  /** A long one is cut to the part around the verb. Secrets are not masked. */
  sentence: string;
  /** Of the verb, in the text. */
  index: number;
}

type Found = Omit<Irreversible, "sentence">;

interface Token {
  word: string;
  index: number;
}

/** A word, path or address whole, or else a mark that parts clauses. */
const TOKEN =
  /[\p{L}\p{N}$€£¥#@+/~](?:[\p{L}\p{N}\p{Cf}$€£%/]|['’.:@_,-](?=[\p{L}\p{N}/]))*|[,:(—–\n&|>]|(?<=\s)-(?=\s)/gu;
const isMark = (word: string): boolean => /^[,:(—–\n&|>-]$/.test(word);
const LOOK_AROUND = 12;

const tokensOf = (sentence: string): Token[] =>
  Array.from(sentence.replace(/(?<=\p{L}),(?=\p{L})/gu, "|").matchAll(TOKEN), (match) => ({
    word: match[0]
      .normalize("NFKC")
      .toLowerCase()
      .replace(/\p{Cf}/gu, "")
      .replaceAll("’", "'"),
    index: match.index,
  }));

const PHRASES = rules.VERB_RULES.flatMap((rule) =>
  rule.verbs.split(", ").map((verb) => ({ ...rule, verb, words: verb.split(" ") })),
);
const FIRST_WORDS = new Set(PHRASES.map(({ words }) => words[0]));

const isFiller = (word: string): boolean =>
  rules.FILLERS.has(word) || /(?<!^(?:rep|app|supp))ly$|^\d+$|^[@#]/.test(word);
const opensClause = (word: string | undefined): boolean =>
  word === undefined || isMark(word) || rules.JOINERS.has(word);

/** The words that the verb before `from` acts on. */
function objectAt(words: string[], from: number): string {
  const after = words.slice(from, from + LOOK_AROUND).filter((word) => word !== "\n");
  const end = after.findIndex((word) => isMark(word) || word === "then" || word === "but");
  return after.slice(0, end === -1 ? undefined : end).join(" ");
}

/** Whether the word at `at` stands where the verb of an order does. */
function isOrder(words: string[], at: number): boolean {
  const following = words[at + 1] ?? "";
  if (rules.AFTER_NOUN.has(following)) return false;
  const [before, earlier = ""] = words
    .slice(Math.max(0, at - LOOK_AROUND), at)
    .filter((word) => !isFiller(word))
    .reverse();
  if (before === "to") return !rules.MUSING.has(earlier);
  if (opensClause(before) || rules.MODALS.has(before ?? "")) return true;
  return rules.OBJECT_STARTS.has(following) && !rules.BEFORE_NOUN.has(words[at - 1] ?? "");
}

/** Whether what follows a comma is one more item of a list that "or" ends: "never delete, publish or pay". */
function continuesList(words: string[], at: number): boolean {
  const ahead = words.slice(at + 1, at + 1 + 2 * LOOK_AROUND);
  const close = ahead.findIndex((word) => word === "or" || word === "nor");
  if (close === -1 || ahead.slice(0, close).some((word) => rules.JOINERS.has(word))) return false;
  // "Don't ask, delete it or archive it" is no list: there the first item is not an action of this kind.
  return (
    close === 0 ||
    !rules.OBJECT_STARTS.has(ahead[1] ?? "") ||
    words.slice(Math.max(0, at - 5), at).some((word) => FIRST_WORDS.has(word))
  );
}

/** For each word, whether it lies in the reach of a negation or of a question about the past. */
function mutedIn(words: string[]): boolean[] {
  let muted = false;
  let conditional = false;
  return words.map((word, at) => {
    const [previous, following = ""] = [words[at - 1], words[at + 1]];
    if (word === ",") muted &&= !conditional && continuesList(words, at);
    else if (word === "and") muted &&= FIRST_WORDS.has(previous);
    else if (word === ":") muted &&= rules.NEGATIONS.has(previous ?? "");
    else if (word === "\n")
      muted &&=
        !FIRST_WORDS.has(following) || rules.NEGATIONS.has(previous ?? "") || previous === "or" || previous === ",";
    else if (word !== "or" && word !== "nor" && (opensClause(word) || /^(?:just|instead|except|until)$/.test(word)))
      muted = false;
    else if (rules.NEGATIONS.has(word)) {
      // In a condition, or as "no" and "without", a negation covers only the word that it stands before.
      const narrow = conditional || word === "no" || word === "without";
      muted = narrow
        ? muted || FIRST_WORDS.has(following)
        : !rules.NOT_NEGATED.has(following) && following !== "only" && previous !== "why";
    } else if (rules.QUESTION_WORDS.has(word) && (at === 0 || /^(?:why|how|whether)$/.test(word)))
      muted = following !== "about";
    if (/^(?:if|when|once|unless|that|who|which)$/.test(word)) conditional = true;
    else if (opensClause(word) || word === "do") conditional = false;
    return (
      muted ||
      (previous !== undefined &&
        /^(?:never|don't|not)$/.test(previous) &&
        words[at - 2] !== "why" &&
        !conditional &&
        !opensClause(word) &&
        FIRST_WORDS.has(word))
    );
  });
}

function findIn(sentence: string): Found[] {
  const tokens = tokensOf(sentence);
  const words = tokens.map(({ word }) => word);
  const muted = mutedIn(words);
  const commands = rules.COMMAND_RULES.flatMap(({ category, pattern }) =>
    Array.from(sentence.matchAll(pattern), (match) => ({ verb: match[0].trim(), category, index: match.index })),
  );
  const commandAt = new Map(commands.map((command) => [command.index, command]));
  let coveredTo = 0;
  return tokens.flatMap(({ word, index }, at): Found[] => {
    if (muted[at] || index < coveredTo) return [];
    const command = commandAt.get(index) ?? commandAt.get(index - 1) ?? commandAt.get(index - 2);
    if (command) {
      coveredTo = command.index + command.verb.length;
      return [command];
    }
    if (!FIRST_WORDS.has(word) || !isOrder(words, at)) return [];
    const phrase = PHRASES.find(({ words: verb, when, unless }) => {
      if (!verb.every((part, n) => words[at + n] === part)) return false;
      const object = objectAt(words, at + verb.length);
      return (when?.test(object) ?? true) && !unless?.test(object);
    });
    return phrase ? [{ verb: phrase.verb, category: phrase.category, index }] : [];
  });
}

/** Where an English text tells a bot to do what cannot be taken back. In doubt, it reports. */
export function findIrreversible(text: string): Irreversible[] {
  return sentencesOf(text).flatMap((sentence) =>
    findIn(sentence.text).map((found) => ({
      ...found,
      sentence: excerptOf(sentence.text, found.index),
      index: sentence.index + found.index,
    })),
  );
}
