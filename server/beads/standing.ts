// Which beads are open work. Pure.
import { oneLine, plain } from "../text/plain.ts";
import type { Bead } from "./file.ts";

/** `settled` blocks nothing. `other` and `parked` do block, though neither is work to take up. */
export type Standing = { is: "open" | "settled" } | { is: "other" | "parked"; why: string };

const OPEN = new Set(["", "open", "in_progress", "blocked", "hooked"]);
const SETTLED = new Set(["closed", "tombstone", "pinned"]);
/** What `bd ready` leaves out, and its audit events. */
const NO_WORK = new Set(["merge-request", "gate", "molecule", "message", "agent", "role", "rig", "event"]);

export const shown = (text: string): string => oneLine(plain(text), 80);

/** It can stand in a command line and in the ledger as it is. */
export const isBeadId = (id: string): boolean => /^(?!-)[^\s\p{C}]{1,200}$/u.test(id) && plain(id) === id;

export function standingOf(bead: Bead, now: number): Standing {
  const { status, issue_type: type } = bead;
  if (SETTLED.has(status)) return { is: "settled" };
  if (bead.is_template) return { is: "other", why: "is a template" };
  if (bead.ephemeral) return { is: "other", why: "is ephemeral" };
  if (bead.pinned) return { is: "other", why: "is pinned" };
  if (NO_WORK.has(type)) return { is: "other", why: `is of the type ${type}` };
  if (status === "deferred" || Date.parse(bead.defer_until) > now) return { is: "parked", why: "is deferred" };
  // What a project's own status means is not in the export, and an entry cannot be taken back.
  return OPEN.has(status) ? { is: "open" } : { is: "parked", why: `has the custom status "${shown(status)}"` };
}
