// Finds scraps of text without which a phrase cannot match, so that most messages need not be read at all.
import { groupBy } from "../model/collections.ts";

/** A match holds at least one of these. */
type Clues = string[];

const WORD = /[a-z\u00c0-\u1fff\u3040-\ud7af]+/.source;
// Words that no quantifier touches, the opening of a group, an escape, a class, a count, or any other sign.
const TOKEN = new RegExp(
  `${WORD}(?: ${WORD})*(?![?*+{])|${/\((?:\?(?:<?[=!]|<\w+>|:))?|\\k<\w+>|\\.|\[[^\]]*\]|\{[\d,]+\}|./.source}`,
  "g",
);
const LETTERS = new RegExp(`^${WORD}`);
const LOOKAROUND = /^\(\?<?[=!]/;
const OPTIONAL = /^(?:[?*]|\{0)/;
/** The empty scrap is in every text. */
const NONE: Clues = [""];

/** Roughly how often a text holds one of the clues: each further letter makes a scrap rarer. */
const commonness = (clues: Clues) => clues.reduce((sum, clue) => sum + 6 ** -clue.length, 0);

/** The rarest clues to a regular expression that can be found. */
export function cluesTo(pattern: string): Clues {
  const tokens = pattern.match(TOKEN) ?? [];
  let next = 0;

  function part(token: string): Clues {
    if (LETTERS.test(token)) return [token];
    if (!token.startsWith("(")) return NONE;
    const inside = alternatives();
    return LOOKAROUND.test(token) ? NONE : inside;
  }

  /** Reads up to the end of the group. Each alternative gives the clues of its rarest required part. */
  function alternatives(): Clues {
    const all: Clues = [];
    let best = NONE;
    for (let token = tokens[next++]; token !== undefined && token !== ")"; token = tokens[next++]) {
      if (token === "|") {
        all.push(...best);
        best = NONE;
        continue;
      }
      const clues = part(token);
      if (clues !== NONE && !OPTIONAL.test(tokens[next] ?? "") && commonness(clues) < commonness(best)) best = clues;
    }
    return [...all, ...best];
  }

  return [...new Set(alternatives())];
}

/** A pattern for any of the clues. It branches letter by letter, since V8 would try each one at every place. */
export function anyClue(clues: Clues): string {
  if (clues.includes("")) return "";
  const branches = [...groupBy(clues, (clue) => clue.charAt(0))].map(
    ([letter, group]) => (letter === " " ? "[^a-z]+" : letter) + anyClue(group.map((clue) => clue.slice(1))),
  );
  return branches.length > 1 ? `(?:${branches.join("|")})` : branches.join("");
}
