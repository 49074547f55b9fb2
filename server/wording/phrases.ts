import { cluesTo } from "./clues.ts";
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

const phrasesOf = (kind: keyof Rules) => languages.flatMap((language) => language.rules[kind] ?? []).join("|");

// V8 first turns a pattern into bytecode, which for these large ones is far slower than making machine code.
// It skips that step for a subject of 1,000 characters, and compiles apart for Latin-1 and wider strings.
const WARM_UP = "~".repeat(1000);

function compile(source: string, flags: string): RegExp {
  const pattern = new RegExp(source, flags);
  pattern.test(WARM_UP);
  return pattern;
}

function compiler(start: string, flags = "") {
  const compiled: Partial<Record<keyof Rules, RegExp>> = {};
  return (kind: keyof Rules) => (compiled[kind] ??= compile(`${start}(?:${expand(phrasesOf(kind))})(?![^ ])`, flags));
}

const everywhere = compiler("(?<![^ ])", "g");
const leading = compiler("^");

export const has = (kind: keyof Rules, words: string): boolean => words.search(everywhere(kind)) >= 0;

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

function speltOut(written: string): string {
  let text = written.toLowerCase();
  if (!/['’‘ʼ´]/.test(text)) return text;
  text = text.replace(/[’‘ʼ´]/g, "'");
  for (const [pattern, spelt] of contractions) text = text.replace(pattern, spelt);
  return text;
}

/** A quick test of a whole text as written. Where it fails, no sentence holds a phrase of these kinds. */
export function screen(...kinds: (keyof Rules)[]): (text: string) => boolean {
  function source(): string {
    const clues = cluesTo(kinds.map(phrasesOf).join("|")).map((clue) => clue.replaceAll(" ", "[^a-z]+"));
    // Another spelling may stand for a clue.
    const respelt = [...spellings.keys()].map((word) => word.replace(/\W/g, "\\$&"));
    return `${clues.join("|")}|(?<![a-z])(?:${respelt.join("|")})(?![a-z])`;
  }
  let pattern: RegExp | undefined;
  return (text) => (pattern ??= compile(source(), "")).test(speltOut(text));
}

// Ranges, since Unicode properties are several times slower. They leave out punctuation and emoji.
const LETTER = "a-z\\d\\u00c0-\\u060b\\u0620-\\u1fff\\u3040-\\ud7af";
const TOKEN = new RegExp(`[@#$+]?[${LETTER}]+(?:(?:[-'./_]|[,:](?=\\d))[${LETTER}]+)*%?|§+|[,;:()—–…]| - `, "g");
const PAUSES = ",;:()—–… ";

const WIDE = /[\u0100-\uffff]/;

/** One curly quote leaves all that is cut from a text two bytes wide. A narrow copy spares compiling each pattern twice. */
const narrowed = (words: string) => (WIDE.test(words) ? words : Buffer.from(words, "latin1").toString("latin1"));

/** The form of a sentence that phrases are written against. */
export function plainWords(sentence: string): string {
  const words: string[] = [];
  for (const token of speltOut(sentence).match(TOKEN) ?? []) {
    if (token.startsWith("§")) words.push("§");
    else if (!PAUSES.includes(token.charAt(0))) words.push(spellings.get(token) ?? token);
    else if (words.length > 0 && words.at(-1) !== ",") words.push(",");
  }
  if (words.at(-1) === ",") words.pop();
  return narrowed(words.join(" "));
}
