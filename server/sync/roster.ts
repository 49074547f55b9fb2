import type { AccountReader } from "../account/read.ts";
import type { Agent } from "../model/observation.ts";

const KINDS = ["bot", "group"] as const;

const only = (roster: Agent[], kind: Agent["kind"]) => roster.filter((agent) => agent.kind === kind);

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
