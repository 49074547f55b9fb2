// Finds scraps of text without which a phrase cannot match, so that most messages need not be read at all.
import { groupBy } from "../model/collections.ts";

/** A match holds at least one of these. "<" stands for the start of a word, and ">" for its end. */
type Clues = string[];

const WORD = /[a-z\u00c0-\u1fff\u3040-\ud7af]+/.source;
// Words that no quantifier touches, the opening of a group, an escape, a class, a count, or any other sign.
const TOKEN = new RegExp(
  `${WORD}(?: ${WORD})*(?![?*+{])|${/\((?:\?(?:<?[=!]|<\w+>|:))?|\\k<\w+>|\\.|\[[^\]]{0,80}\]|\{[\d,]+\}|./.source}`,
  "g",
);
const LETTERS = new RegExp(`^${WORD}`);
const LOOKAROUND = /^\(\?<?[=!]/;
const QUANTIFIER = /^[?*+{]/;
const OPTIONAL = /^(?:[?*]|\{0)/;
/** The empty scrap is in every text. */
const NONE: Clues = [""];

/** Roughly how often a text holds one of the clues: each further letter makes a scrap rarer. */
const commonness = (clues: Clues) => clues.reduce((sum, clue) => sum + 6 ** -clue.length, 0);

/** What is known of a stretch of a pattern. */
interface Stretch {
  clues: Clues;
  /** Whatever follows it starts a word. */
  endsInGap: boolean;
}

/** The rarest clues to a phrase that can be found. */
export function cluesTo(phrase: string): Clues {
  const tokens = phrase.match(TOKEN) ?? [];
  let next = 0;

  function part(token: string, afterGap: boolean): Stretch {
    if (LETTERS.test(token)) return { clues: [afterGap ? `<${token}` : token], endsInGap: false };
    if (token === "^" || QUANTIFIER.test(token)) return { clues: NONE, endsInGap: afterGap };
    if (!token.startsWith("(")) return { clues: NONE, endsInGap: token === " " };
    const inside = alternatives(afterGap);
    return LOOKAROUND.test(token) ? { clues: NONE, endsInGap: afterGap } : inside;
  }

  /** Reads up to the end of the alternative, and gives the clues of its rarest required part. */
  function sequence(afterGap: boolean): Stretch {
    let best = NONE;
    let gap = afterGap;
    for (let token = tokens[next++]; token !== undefined && token !== ")" && token !== "|"; token = tokens[next++]) {
      const { clues, endsInGap } = part(token, gap);
      const isOptional = OPTIONAL.test(tokens[next] ?? "");
      if (clues !== NONE && !isOptional && commonness(clues) < commonness(best)) best = clues;
      gap = endsInGap && (gap || !isOptional);
    }
    return { clues: best, endsInGap: gap };
  }

  /** Reads up to the end of the group. */
  function alternatives(afterGap: boolean): Stretch {
    const all = [sequence(afterGap)];
    while (tokens[next - 1] === "|") all.push(sequence(afterGap));
    return { clues: all.flatMap(({ clues }) => clues), endsInGap: all.every(({ endsInGap }) => endsInGap) };
  }

  return [...new Set(alternatives(true).clues)];
}

const SIGNS: Record<string, string> = { "<": "(?<![a-z])", ">": "(?![a-z])", " ": "[^a-z]+" };

const patternOf = (sign: string) => SIGNS[sign] ?? (sign < "0" ? `\\${sign}` : sign);

/** A pattern for any of the clues. It branches letter by letter, since V8 would try each one at every place. */
export function anyClue(clues: Clues): string {
  if (clues.includes("")) return "";
  const branches = [...groupBy(clues, (clue) => clue.charAt(0))].map(
    ([sign, group]) => patternOf(sign) + anyClue(group.map((clue) => clue.slice(1))),
  );
  return branches.length > 1 ? `(?:${branches.join("|")})` : branches.join("");
}
