import type { Profile } from "./crew.ts";

/**
 * One call that changes the account. A create holds `twins`, the ids that had its name before it, so that what it made
 * can be told from them. An update always holds the name: gbot would otherwise send back "name · title".
 */
export type Write = { name: string } & (
  | { action: "create"; kind: "bot"; profile: Profile; twins: string[] }
  | { action: "create"; kind: "group"; members: string[]; twins: string[] }
  | { action: "update"; kind: "bot" | "group"; id: string; profile: Profile }
  | { action: "set-members"; kind: "group"; id: string; members: string[] }
  | { action: "delete"; kind: "bot" | "group"; id: string }
);

/** What gbot said. It proves nothing: gbot can exit 0 having done nothing, and fail having done it. */
export interface Reply {
  id?: string;
  /** For a message: what the host said, if it said anything. */
  accepted?: boolean;
  error?: string;
  /** It was ended at its deadline, and the host may still be at work. */
  timedOut?: boolean;
}

/** What became of a write. `uncertain`: it may or may not have happened. */
export interface Outcome {
  state: "done" | "failed" | "uncertain";
  id?: string;
  reason?: string;
}

/** Journals a write, sends it, and journals what `confirm` finds on looking at the account. */
export type Writer = (write: Write, confirm: (reply: Reply) => Promise<Outcome>) => Promise<Outcome>;
