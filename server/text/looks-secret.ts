// Stricter than masking: a name is short and made of words, so here a jumble is enough, with no vendor's shape.
import { maskSecrets } from "./secrets.ts";

/** How tokens begin and names do not, so that one that was cut short is caught too. */
const TOKEN_START =
  /(?<![A-Za-z\d])(?:sk-[A-Za-z\d]{12}|gh[pousr]_|glpat-|xox[a-z]-|[sr]k[-_](?:live|test|ant|proj)[-_])[A-Za-z\d]{8}/;
/** A UUID, a key in hexadecimal, or letters and digits for longer than any name goes without a break. */
const UNBROKEN = /[\da-f][\da-f-]{30}[\da-f]|[a-z\d]{48}/i;

const PIECE = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;
const MIN_JUMBLE = 16;
const LONGEST_WORD = 30;
/** The least share of a name that is words, and the least mean length of its pieces. */
const WORDY = 0.65;
const MEAN_PIECE = 2.7;

/** Such as "sch" and "th" are one sound. */
const isWord = (piece: string): boolean =>
  piece.length >= 3 && /[aeiouy]/i.test(piece) && !/[^aeiouy]{6}/i.test(piece.replace(/s?ch|[pst]h/gi, "h"));

/** Letters and digits that do not fall into words. "k8s", "oauth2" and "prod2027" are too plain to count. */
function isJumble(run: string): boolean {
  const pieces = run.match(PIECE) ?? [];
  if (run.length < 4 || (pieces.length < 3 && run.length < 12)) return false;
  // In one letter case, random letters pass for a word more easily.
  const oneCase = run === run.toLowerCase() || run === run.toUpperCase();
  if (oneCase && (run.length >= LONGEST_WORD || (run.length >= MIN_JUMBLE && pieces.length > 3))) return true;
  const words = pieces.filter(isWord).join("").length;
  return words < run.length * WORDY || run.length < pieces.length * MEAN_PIECE;
}

export function looksRandom(text: string): boolean {
  if (UNBROKEN.test(text)) return true;
  return (text.match(/[A-Za-z\d]+/g) ?? []).filter(isJumble).join("").length >= MIN_JUMBLE;
}

export const hasSecretShape = (text: string): boolean => TOKEN_START.test(text) || maskSecrets(text) !== text;

/** A short password, or one made of words, cannot be told from a name. */
export const looksSecret = (text: string): boolean => looksRandom(text) || hasSecretShape(text);
