// An id is a key everywhere, so it cannot be masked as text is. One that cannot be shown goes by a digest instead, from
// the moment that it is read: on cards, in file names, in the bindings and in the ledger.
import { sha256 } from "../files/names.ts";
import { plain } from "../text/plain.ts";

const aliases = new Map<string, string>();
const originals = new Map<string, string>();

/** The id itself, unless it holds a secret or something that a terminal obeys. */
export const safeId = (id: string): string => (plain(id) === id ? id : `~${sha256(id).slice(0, 12)}`);

/** As `safeId` for a bot or a group, of which there are few, and which the account has to be asked about. */
export function agentId(original: string): string {
  const known = aliases.get(original);
  if (known !== undefined) return known;
  const id = safeId(original);
  aliases.set(original, id);
  if (id !== original) originals.set(id, original);
  return id;
}

/** What the account calls it. A roster is always read before anything on it is asked for. */
export const originalId = (id: string): string => originals.get(id) ?? id;
