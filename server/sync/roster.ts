// Reading the roster, and whether to believe it.
import type { AccountReader } from "../account/read.ts";
import { type Binding, hostedBots, keyOf, keysOf } from "../model/binding.ts";
import type { Crew } from "../model/crew.ts";
import type { Agent } from "../model/observation.ts";
import { plural } from "../text/plural.ts";

const KINDS = ["bot", "group"] as const;
const ADVICE = "Try again later. If this is meant to be another account, or they really are gone, pass --rebind.";

export const only = <T extends Pick<Agent, "kind">>(list: T[], kind: Agent["kind"]): T[] =>
  list.filter((item) => item.kind === kind);

/**
 * The roster, read just now. An empty or HTML reply from the host prints as an empty list, so a list that is empty,
 * and was not `before`, counts only if it is empty a second time.
 */
export async function freshRoster(account: AccountReader, before?: Agent[]): Promise<Agent[]> {
  const first = await account.roster();
  const doubtful = KINDS.filter((kind) => only(first, kind).length === 0 && (!before || only(before, kind).length > 0));
  if (doubtful.length === 0) return first;
  const second = await account.roster();
  return KINDS.flatMap((kind) => only(doubtful.includes(kind) ? second : first, kind));
}

export const isListed = ({ kind, id }: Binding, roster: Agent[]): boolean =>
  roster.some((agent) => agent.id === id && agent.kind === kind);

/** The bindings that a roster is judged by. An orphan that is not listed may be long dead, and no plan would create it. */
export function expectedOf(bindings: Binding[], crews: Crew[], roster: Agent[]): Binding[] {
  const byKey = new Map(bindings.map((binding) => [keyOf(binding.kind, binding.name), binding]));
  const declared = new Set(hostedBots(crews).map((bot) => keysOf(bot).flatMap((key) => byKey.get(key) ?? [])[0]));
  return bindings.filter((binding) => declared.has(binding) || isListed(binding, roster));
}

/** The host sometimes lists nothing, or only part, for a while. Planning from that would create everything twice. */
export function doubtAbout(roster: Agent[], bindings: Binding[], lastSeen: Pick<Agent, "kind">[]): string | undefined {
  const live = new Set(only(roster, "bot").map(({ id }) => id));
  const bound = only(bindings, "bot");
  const hadBots = bound.length + only(lastSeen, "bot").length > 0 || roster.some(({ members }) => members.length > 0);
  if (live.size === 0 && hadBots) return `The roster is suddenly empty. ${ADVICE}`;
  const missing = bound.filter(({ id }) => !live.has(id)).length;
  // One bot that is gone was most likely deleted in the app.
  if (missing < 2 || missing * 2 <= bound.length) return undefined;
  return `The roster lacks ${missing} of ${plural(bound.length, "bound bot")}. ${ADVICE}`;
}
