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
  PARTICIPLES,
  STARTERS,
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

/** What leads up to a form in -ing that is a task: "your job is deleting", "you are responsible for paying". */
const DUTY = /\b(?:(?:job|task|goal|role|duty) is|responsible for|in charge of|take care of|tasked with)$/;
/** What leads up to a participle that is a demand: "must be deleted", "make sure it is deleted", "until you have deleted". */
const DEMANDED =
  /\b(?:(?:must|should|shall|to) be|(?:make sure|ensure) [^,]{1,80} (?:is|are|gets?)|until you(?: have|'ve))$/;
/** "I need the account closed" is a demand, where the participle ends it. "I need the closed accounts" is none. */
const WANTED =
  /\b(?:needs?|wants?|get|(?:'d|would) like) (?!.*\b(?:was|were|been|that|who|you|we|i|they)\b)[^,]{1,80}$/;
const ENDS_WISH = /^(?:|,|and|by|before|now|today|tonight|tomorrow|asap|please|for|to|from)$/;
const UNDEMANDED = /\b(?:no|nothing|which|whether)\b/;

const PHRASES = VERB_RULES.flatMap((rule) =>
  rule.verbs.split(", ").map((verb) => ({ ...rule, verb, parts: verb.split(" ") })),
);

const isFiller = (word: string): boolean => FILLERS.has(word) || /(?<!^(?:rep|app|supp))ly$|^\d+$|^[@#]/.test(word);

/** Whether an order, its verb first, is one that a rule is about. */
function fits({ parts, when, unless }: (typeof PHRASES)[number], order: string[]): boolean {
  if (!parts.every((part, n) => order[n] === part)) return false;
  const after = order.slice(parts.length).filter((word) => word !== "\n");
  const end = after.findIndex(
    (word, at) =>
      isMark(word) || word === "then" || word === "but" || (word === "and" && VERB_STARTS.has(after[at + 1])),
  );
  const object = after.slice(0, end === -1 ? undefined : end).join(" ");
  return (when?.test(object) ?? true) && !unless?.test(object);
}

/** The verb that `word` is a form of, if it has that ending. */
function baseOf(word: string, ending: "ed" | "ing"): string | undefined {
  const stem = word.slice(0, -ending.length);
  return word.endsWith(ending)
    ? [stem, `${stem}e`, stem.slice(0, -1)].find((base) => VERB_STARTS.has(base))
    : undefined;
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

/** The order whose verb is at `at`, put as a plain one: "start by deleting logs" gives "delete logs". */
function orderAt(words: string[], at: number): string[] | undefined {
  const [word = "", previous = ""] = [words[at], words[at - 1]];
  const after = () => words.slice(at + 1, at + 1 + LOOK_AROUND);
  if (VERB_STARTS.has(word)) return isOrder(words, at) ? [word, ...after()] : undefined;
  const lead = () => words.slice(Math.max(0, at - LOOK_AROUND), at).join(" ");
  const begun = baseOf(word, "ing");
  if (begun) return STARTERS.has(previous) || DUTY.test(lead()) ? [begun, ...after()] : undefined;
  const done = PARTICIPLES.get(word) ?? baseOf(word, "ed");
  if (!done || UNDEMANDED.test(lead())) return undefined;
  const isDemanded = DEMANDED.test(lead()) || (WANTED.test(lead()) && ENDS_WISH.test(words[at + 1] ?? ""));
  return isDemanded ? [done, lead(), ...after()] : undefined;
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
  const orders = tokens.flatMap(({ index, muted }, at) => {
    const order = muted || inCommand.has(index) ? undefined : orderAt(words, at);
    const phrase = order && PHRASES.find((each) => fits(each, order));
    return phrase ? { verb: phrase.verb, category: phrase.category, index } : [];
  });
  return [...commands, ...orders].sort((a, b) => a.index - b.index);
}

const BAN = /\b(?:never|do not|don['’]t|must not|may not)(?: do)?(?: any of)?(?: the following| these)?:\**\s{0,2}$/i;
const ITEM = /^([ \t]*)(?:[-*•]|\d{1,3}[.)]) /;
/** The full stop makes a sentence of an item's number. */
const NUMBER = /^[ \t]*\d{1,3}\.$/;

/** Leaves out the items of a list under a line such as "Never:". If that is an item itself, only those nested in it. */
function withoutBans<T extends { text: string }>(sentences: T[]): T[] {
  let banIndent = Infinity;
  return sentences.filter(({ text }, at) => {
    if (NUMBER.test(text)) return false;
    const number = NUMBER.exec(sentences[at - 1]?.text ?? "")?.[0] ?? "";
    const indent = ITEM.exec(number + text)?.[1]?.length ?? -1;
    if (indent > banIndent) return false;
    banIndent = BAN.test(text.slice(-60)) ? indent : Infinity;
    return true;
  });
}

/** Where an English text tells a bot to do what cannot be taken back. In doubt, it reports. */
export function findIrreversible(text: string): Irreversible[] {
  return withoutBans(sentencesOf(text)).flatMap((sentence) =>
    findIn(sentence.text).map((found) => ({
      ...found,
      sentence: excerptOf(sentence.text, found.index),
      index: sentence.index + found.index,
    })),
  );
}
