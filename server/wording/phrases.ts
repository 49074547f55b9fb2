import type { Language, Rules } from "./language.ts";
import { de } from "./languages/de.ts";
import { en } from "./languages/en.ts";
import { es } from "./languages/es.ts";

// All languages apply at once, since a crew may mix them and short messages defeat detection.
const languages: readonly Language[] = [en, de, es];

const SIGNS: Record<string, string> = {
  "^": "(?<=^|, )",
  $: "(?= ,|$)",
  _: "[^ ,]+",
  " …": "(?: [^ ,]+){0,8}?",
  "(": "(?:",
};

const expand = (phrase: string) => phrase.replace(/[$^_]| …|\((?!\?)/g, (sign) => SIGNS[sign] ?? sign);

function source(kind: keyof Rules): string {
  const phrases = languages.flatMap((language) => language.rules[kind] ?? []);
  return `(?:${expand(phrases.join("|"))})(?![^ ])`;
}

function compiler(start: string, flags = "") {
  const compiled: Partial<Record<keyof Rules, RegExp>> = {};
  return (kind: keyof Rules) => (compiled[kind] ??= new RegExp(start + source(kind), flags));
}

const anywhere = compiler("(?<![^ ])");
const everywhere = compiler("(?<![^ ])", "g");
const leading = compiler("^");

export const has = (kind: keyof Rules, words: string): boolean => anywhere(kind).test(words);

export const opensWith = (kind: keyof Rules, words: string): boolean => leading(kind).test(words);

export const without = (kind: keyof Rules, words: string, instead = ""): string =>
  words.replace(everywhere(kind), instead);

/** For each phrase of a kind in the words, the words up to its end. */
export const upToEach = (kind: keyof Rules, words: string): string[] =>
  has(kind, words) ? [...words.matchAll(everywhere(kind))].map((hit) => words.slice(0, hit.index + hit[0].length)) : [];

/** What follows the phrases of a kind that open the words, or the last of them if nothing does. */
export function after(kind: keyof Rules, words: string): string {
  const found = leading(kind).exec(words);
  const rest = found && words.slice(found[0].length).replace(/^[ ,]+/, "");
  return rest ? after(kind, rest) : words;
}

const contractions = languages.flatMap((language) => language.contractions ?? []);
const spellings = new Map(languages.flatMap((language) => Object.entries(language.spellings ?? {})));

// Ranges, since Unicode properties are several times slower. They leave out punctuation and emoji.
const LETTER = "a-z\\d\\u00c0-\\u060b\\u0620-\\u1fff\\u3040-\\ud7af";
const TOKEN = new RegExp(`[@#$+]?[${LETTER}]+(?:(?:[-'./_]|[,:](?=\\d))[${LETTER}]+)*%?|§+|[,;:()—–…]| - `, "g");
const PAUSES = ",;:()—–… ";

/** The form of a sentence that phrases are written against. */
export function plainWords(sentence: string): string {
  let text = sentence.toLowerCase().replace(/[’‘ʼ´]/g, "'");
  if (text.includes("'")) for (const [pattern, spelt] of contractions) text = text.replace(pattern, spelt);
  const words: string[] = [];
  for (const token of text.match(TOKEN) ?? []) {
    if (token.startsWith("§")) words.push("§");
    else if (!PAUSES.includes(token.charAt(0))) words.push(spellings.get(token) ?? token);
    else if (words.length > 0 && words.at(-1) !== ",") words.push(",");
  }
  if (words.at(-1) === ",") words.pop();
  return words.join(" ");
}
