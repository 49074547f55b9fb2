import { affirmed, isMark, opensClause, tokensOf, VERB_STARTS } from "./clauses.ts";
import { excerptOf, sentencesOf } from "./sentences.ts";
import { type Category, COMMAND_RULES, VERB_RULES } from "./verbs.ts";
import {
  AFTER_NOUN,
  AFTER_TWOFOLD,
  BEFORE_NOUN,
  FILLERS,
  MODALS,
  MUSING,
  OBJECT_STARTS,
  ONLY_VERBS,
  TWOFOLD,
} from "./words.ts";

export interface Irreversible {
  verb: string;
  category: Category;
  /** A long one is cut to the part around the verb. Secrets are not masked. */
  sentence: string;
  /** Of the verb, in the text. */
  index: number;
}

type Found = Omit<Irreversible, "sentence">;

const LOOK_AROUND = 16;

const PHRASES = VERB_RULES.flatMap((rule) =>
  rule.verbs.split(", ").map((verb) => ({ ...rule, verb, parts: verb.split(" ") })),
);

const isFiller = (word: string): boolean => FILLERS.has(word) || /(?<!^(?:rep|app|supp))ly$|^\d+$|^[@#]/.test(word);

/** The words that a verb which ends before `from` acts on. */
function objectAt(words: string[], from: number): string {
  const after = words.slice(from, from + LOOK_AROUND).filter((word) => word !== "\n");
  const ends = (word: string, at: number) =>
    isMark(word) || word === "then" || word === "but" || (word === "and" && VERB_STARTS.has(after[at + 1]));
  const end = after.findIndex(ends);
  return after.slice(0, end === -1 ? undefined : end).join(" ");
}

/** Whether the word at `at` stands where the verb of an order does. */
function isOrder(words: string[], at: number): boolean {
  const [word = "", following = ""] = words.slice(at, at + 2);
  if (AFTER_NOUN.has(following) || (TWOFOLD.has(word) && AFTER_TWOFOLD.has(following))) return false;
  const lead = words.slice(Math.max(0, at - LOOK_AROUND), at).filter((each) => !isFiller(each));
  const before = lead.at(-1);
  if (before === "to") return !MUSING.has(lead.at(-2) ?? "");
  if (before === undefined || opensClause(before) || MODALS.has(before)) return true;
  // Anywhere else it counts if it has an object, or is never a noun.
  if (BEFORE_NOUN.has(words[at - 1] ?? "")) return false;
  return OBJECT_STARTS.has(following) || ONLY_VERBS.has(word);
}

function findIn(sentence: string): Found[] {
  const tokens = tokensOf(sentence);
  const words = tokens.map(({ word }) => word);
  const commands = COMMAND_RULES.flatMap(({ category, pattern }) =>
    affirmed([...sentence.matchAll(pattern)], tokens).map(({ 0: text, index }) => ({
      verb: text.trim(),
      category,
      index,
    })),
  );
  const inCommand = new Set(commands.flatMap(({ verb, index }) => Array.from(verb, (_, n) => index + n)));
  const orders = tokens.flatMap(({ word, index, muted }, at) => {
    if (muted || !VERB_STARTS.has(word) || inCommand.has(index) || !isOrder(words, at)) return [];
    const phrase = PHRASES.find(({ parts, when, unless }) => {
      if (!parts.every((part, n) => words[at + n] === part)) return false;
      const object = objectAt(words, at + parts.length);
      return (when?.test(object) ?? true) && !unless?.test(object);
    });
    return phrase ? { verb: phrase.verb, category: phrase.category, index } : [];
  });
  return [...commands, ...orders].sort((a, b) => a.index - b.index);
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
