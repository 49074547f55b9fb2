import { anyClue, cluesTo } from "./clues.ts";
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
export function upToEach(kind: keyof Rules, words: string): string[] {
  const leads: string[] = [];
  const pattern = everywhere(kind);
  // `matchAll` would copy the pattern on each call.
  while (pattern.test(words)) leads.push(words.slice(0, pattern.lastIndex));
  return leads;
}

/** What follows the phrases of a kind that open the words, or the last of them if nothing does. */
export function after(kind: keyof Rules, words: string): string {
  const found = leading(kind).exec(words);
  const rest = found && words.slice(found[0].length).replace(/^[ ,]+/, "");
  return rest ? after(kind, rest) : words;
}

const contractions = languages.flatMap((language) => language.contractions ?? []);
const spellings = new Map(languages.flatMap((language) => Object.entries(language.spellings ?? {})));
const RESPELT = [...spellings.keys()].map((word) => word.replace(/\W/g, "\\$&")).join("|");

/** In lower case, and without contractions. */
export function speltOut(written: string): string {
  let text = written.toLowerCase();
  if (!/['’‘ʼ´]/.test(text)) return text;
  text = text.replace(/[’‘ʼ´]/g, "'");
  for (const [pattern, spelt] of contractions) if (text.includes("'")) text = text.replace(pattern, spelt);
  return text;
}

/** A quick test of a whole text as written, or of one sentence. Where it fails, that holds no phrase of these kinds. */
export function screen(...kinds: (keyof Rules)[]): (text: string | { spelt: string }) => boolean {
  // Another spelling may stand for a clue.
  const source = () =>
    anyClue([...cluesTo(kinds.map(phrasesOf).join("|")), ...[...spellings.keys()].map((word) => `<${word}>`)]);
  let pattern: RegExp | undefined;
  return (text) => (pattern ??= compile(source(), "")).test(typeof text === "string" ? speltOut(text) : text.spelt);
}

// Ranges, since Unicode properties are several times slower. They leave out punctuation and emoji.
const LETTER = "a-z\\d\\u00c0-\\u060b\\u0620-\\u1fff\\u3040-\\ud7af";
const WORD = `[@#$+]?[${LETTER}]+(?:(?:[-'./_]|[,:](?=\\d))[${LETTER}]+)*%?`;
/** Words that are already one space apart stay in one piece. */
const TOKEN = new RegExp(`${WORD}(?: ${WORD})*|§+|[,;:()—–…]| - `, "g");
const PAUSES = ",;:()—–… ";
const OTHER_SPELLING = new RegExp(`(?<![^ ])(?:${RESPELT})(?![^ ])`, "g");

/**
 * One curly quote leaves all that is cut from a text two bytes wide. A narrow copy spares compiling each pattern twice,
 * and `JSON.parse` makes the cheapest. No token holds a character that JSON escapes.
 */
const narrowed = (words: string) => JSON.parse(`"${words}"`) as string;

const respelt = (word: string) => spellings.get(word) ?? word;

/** The form of a sentence that phrases are written against. */
export const plainWords = (sentence: string): string => plainSpelt(speltOut(sentence));

/** The same, of a sentence that is spelt out already. */
export function plainSpelt(spelt: string): string {
  let words = "";
  let gap = "";
  for (const token of spelt.match(TOKEN) ?? []) {
    const first = token.charAt(0);
    if (!PAUSES.includes(first)) {
      words += gap + (first === "§" ? first : token);
      gap = " ";
    } else if (words) gap = " , ";
  }
  words = narrowed(words);
  // A replacement by function is slow even where nothing matches.
  return words.search(OTHER_SPELLING) < 0 ? words : words.replace(OTHER_SPELLING, respelt);
}
