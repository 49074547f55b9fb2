// What the page draws beyond a Shift. Like a Shift, it holds only masked text.
import type { Evidence, Shift } from "./shift.ts";

export interface Lane {
  bot: string;
  /** Its messages in each of the equal slices of the shift. */
  activity: number[];
  /** Stretches of the shift that foreman could not see. */
  unseen: { from: string; to: string }[];
}

export interface Handoff {
  from: string;
  to: string;
  at: string;
  /** When the receiver next spoke. */
  answeredAt: string | null;
  /** `blocked`: it is held up by a bot that waits on a person. */
  status: "answered" | "open" | "dropped" | "blocked";
  quote: string;
}

export interface WakeCount {
  cause: "person" | "peer" | "other";
  /** The peer's name. */
  by?: string;
  bot: string;
  count: number;
}

export interface Night {
  lanes: Lane[];
  handoffs: Handoff[];
  /** Answered handoffs that are left out, the oldest first, where there are too many to draw. */
  handoffsLeftOut: number;
  /** Peers first, then the most frequent. */
  wakes: WakeCount[];
}

/** Consecutive entries of one chat. */
export interface Passage {
  chat: string;
  lines: (Evidence & { cited: boolean; byPerson: boolean })[];
}

export interface Detail {
  bot: string;
  /** For each of the card's detections, in their order: the evidence within its conversation. */
  detections: Passage[][];
  /** The end of its own thread. */
  latest: Passage[];
}

export interface BoardView extends Shift {
  night?: Night;
  details?: Detail[];
}
