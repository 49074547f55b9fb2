import { refuse } from "../errors.ts";
import { quote, suggest } from "../files/problems.ts";
import { nameKey } from "../model/crew.ts";
import type { Card } from "../model/shift.ts";
import { STATE_WORDS } from "../model/state.ts";
import { shortName } from "../text/digest.ts";

/** What a card answers to, the most exact first. A session's name is long, so its project will do. */
const NAMES: ((card: Card) => string | undefined)[] = [
  ({ name }) => name,
  ({ name }) => shortName(name),
  ({ name, local }) => local && name.split(": ")[0],
];

/** The one card that `typed` means. `listing` says where the names can be seen. */
export function cardNamed(cards: Card[], typed: string, listing: string): Card {
  const byName = NAMES.map((nameOf) => cards.filter((card) => nameKey(nameOf(card) ?? card.name) === nameKey(typed)));
  const found = [cards.filter(({ id }) => id === typed), ...byName].find(({ length }) => length > 0) ?? [];
  const [card, rival] = found;
  if (card && !rival) return card;
  const choices = found.map(({ id, name, state }) => `${id}: ${shortName(name)} (${STATE_WORDS[state]})`);
  if (rival) throw refuse(`the name ${quote(typed)} is ambiguous`, choices, "Give one of these ids.");
  const names = cards.map(({ name }) => name);
  throw refuse(`no card is named ${quote(typed)}`, [], suggest(typed, names, listing));
}
