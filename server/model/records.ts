// What foreman's own ledger adds to the transcripts. Its text is masked.

export type Verdict = "approve" | "needs-attention" | "Partial";

/**
 * `uncertain`: the task may or may not have been sent. `checking`: a checker has been asked, and has not answered.
 * From `queued` on they are a local run's. `waiting`: on a person. `lost`: its supervisor died.
 */
// oxfmt-ignore
export const RUN_STATES = [
  "sending", "uncertain", "failed", "sent", "checking", "approve", "needs-attention", "Partial",
  "queued", "running", "waiting", "lost", "stopped", "finished", "merged",
] as const;

export type RunState = (typeof RUN_STATES)[number];

export interface RunSummary {
  run: string;
  /** The worker's id. */
  bot: string;
  /** The start of its task. */
  task: string;
  spec: number | null;
  startedAt: string;
  state: RunState;
  /** What the checker said, or why the state is what it is. */
  reason?: string;
}

/** A checker's approval, which covers what the bot said up to `through`. */
export interface Approval {
  bot: string;
  /** Set for a local run: it covers that run alone. */
  run?: string;
  through: number;
  at: number;
}

/** A verified delivery that shows that a declared bot's routine ran. */
export interface CheckIn {
  name: string;
  routine: string;
  at: number;
}

/** A person has seen these findings of a card. */
export interface Ack {
  bot: string;
  findings: string[];
  at: number;
  until: number | null;
}

export interface Records {
  runs: RunSummary[];
  approvals: Approval[];
  checkIns: CheckIn[];
  /** Oldest first. */
  acks?: Ack[];
  /** A ledger or a spec entry that does not hold. */
  faults: { kind: "ledger" | "spec"; summary: string }[];
}

export const NO_RECORDS: Records = { runs: [], approvals: [], checkIns: [], faults: [] };
