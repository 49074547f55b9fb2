// Whether a write is to be seen on the account. Pure.
import type { Agent } from "../model/observation.ts";
import type { Write } from "../model/write.ts";
import { differences, hasName, setOf, unlistedFields } from "./difference.ts";

export type Sighting = { landed: true; id: string } | { landed: false; reason: string; unseen?: true };

interface Said {
  /** The id that gbot gave for something new, if it gave one. */
  id?: string;
  /** gbot ran to its end, and reported no error. */
  succeeded: boolean;
}

export function sight(write: Write, roster: Agent[], { id: replyId, succeeded }: Said): Sighting {
  const missed = (reason: string): Sighting => ({ landed: false, reason });
  if (write.action === "create") {
    const isNew = (agent: Agent) => agent.kind === write.kind && !write.twins.includes(agent.id);
    const given = roster.find(({ id }) => id === replyId);
    // A new bot may rename itself at once; a group under another name is the old one with the same members.
    if (given && isNew(given) && (write.kind === "bot" || hasName(given, write.name)))
      return { landed: true, id: given.id };
    if (given) return missed(`the host gave back "${given.name}", which was there before`);
    const [made, other] = replyId ? [] : roster.filter((agent) => isNew(agent) && hasName(agent, write.name));
    if (other) return missed("several new ones have its name");
    return made ? { landed: true, id: made.id } : missed("it is not on the account");
  }

  const live = roster.find(({ id }) => id === write.id);
  const landed: Sighting = { landed: true, id: write.id };
  if (write.action === "delete") return live ? missed("it is still on the account") : landed;
  if (!live) return missed("it is no longer on the account");
  if (write.action === "set-members")
    return setOf(live.members) === setOf(write.members) ? landed : missed("it has other members than those sent");
  const left = differences(write.name, write.profile, live).map(({ field }) => field);
  if (left.length > 0) return missed(`the account still has the old ${left.join(", ")}`);
  // For a flag that the account does not list, gbot's word is all there is.
  const unseen = succeeded ? [] : unlistedFields(write.profile, live);
  if (unseen.length === 0) return landed;
  const reason = `the account does not list ${unseen.join(" or ")}, so no plan will notice: set it in the app`;
  return { landed: false, reason, unseen: true };
}

/** The host gave an id for it, yet lists nothing under that id: either the list lags, or the write was ignored. */
export const isUnlisted = (write: Write, roster: Agent[], id: string | undefined): boolean =>
  write.action === "create" && id !== undefined && !roster.some((agent) => agent.id === id);
