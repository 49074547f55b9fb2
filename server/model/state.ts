/** A card's states, worst first. */
export const STATES = ["waiting", "stopped", "repeating", "quiet", "flagged", "unknown", "clear"] as const;

export type State = (typeof STATES)[number];

export const STATE_WORDS: Record<State, string> = {
  waiting: "waiting on you",
  stopped: "stopped mid-task",
  repeating: "repeating itself",
  quiet: "went quiet",
  flagged: "worth a look",
  unknown: "age unknown",
  clear: "no indicator fired",
};

/** Lower is worse. */
export const rankOf = (state: State): number => STATES.indexOf(state);
