// What every interface draws: the terminal, JSON, Markdown and the page. Times are ISO 8601, and null when unknown.
// All text in it has had its secrets masked and its control characters removed.
import type { RunSummary } from "./records.ts";
import type { IndicatorId, LocalAgent, SourceKind } from "./settings.ts";
import type { State } from "./state.ts";

export interface Evidence {
  /** Null where the evidence is that the file holds no entry. */
  entry: string | null;
  at: string | null;
  /** Who said it: a bot's name, "you", or "Grok Bot" for the product itself. */
  speaker: string;
  /** May run over several lines. */
  quote: string;
  path: string;
  line: number;
}

export interface Detection {
  indicator: IndicatorId;
  state: State;
  /** One line. It holds no age, so it stays true as time passes. */
  summary: string;
  /** When the thing it is about happened: the request, the question, the first repeat. */
  since: string | null;
  /** For a pending approval: when it lapses, if it was raised in the background. */
  expiresAt?: string;
  /** What an approval would run or touch. */
  command?: string;
  /** The answers that a question offers. */
  options?: string[];
  /** For a local run: the commands that deal with it, in place of its indicator's general advice. */
  whatToDo?: string;
  evidence: Evidence[];
}

export interface Measures {
  stepsPerTask: number | null;
  firstResponseSeconds: number | null;
  sends: number | null;
  wakes: { person: number; peer: number; other: number } | null;
  /** Part of this shift was not seen, so the counts are lower bounds. */
  partial: boolean;
}

export interface Card {
  id: string;
  name: string;
  title?: string;
  avatar: { shape?: string; color?: string };
  /** Set for a session of a coding agent on this machine. */
  local?: LocalAgent;
  /** For a local crew member: the coding agent that it is. For a workflow: "workflow". */
  agent?: string;
  /** The crew that declares it. */
  crew?: string;
  state: State;
  /** Since when it is in that state; null when it is clear, or the time is unknown. */
  since: string | null;
  /** A turn is open and not yet late. */
  working: boolean;
  /** The one line that matters: its worst detection, why it is unknown, or what it said last. */
  headline: string;
  lastActiveAt: string | null;
  /** Set when the card is judged as of an earlier moment than the shift's end, because nothing newer could be read. */
  asOf?: string;
  /** The id of the bot that waits on a person and holds up work that this bot handed on. */
  blockedBy?: string;
  /** A person has acknowledged what gives it its state. With no `until`, that holds until the finding changes. */
  ack?: { at: string; until: string | null };
  /** Worst first. */
  detections: Detection[];
  unchecked: { indicator: IndicatorId; reason: string }[];
  measures: Measures;
  /** Those begun this shift, and older ones that are not settled. Newest first. */
  runs: RunSummary[];
}

export type NoteKind =
  | IndicatorId
  | "root-blocker"
  | "all-silent"
  | "stop-ignored"
  | "crew-file"
  | "config-file"
  | "ledger"
  | "spec"
  | "transcript-gap"
  | "unread-group"
  | "empty-roster";

export interface Note {
  indicator: NoteKind;
  summary: string;
  /** Ids of the cards that it concerns. */
  bots: string[];
  evidence: Evidence[];
}

export interface Incident {
  /** The card's id. */
  bot: string;
  name: string;
  indicator: IndicatorId;
  state: State;
  summary: string;
  /** When the indicator began to fire. May lie before the shift. */
  from: string;
  /** When it ended, or the moment of judgement while it lasts. */
  to: string;
  ended: boolean;
}

export interface SourceStatus {
  kind: SourceKind;
  /** Stale: an earlier observation stands in. Failed: there is none. */
  status: "fresh" | "stale" | "failed";
  observedAt: string | null;
  error?: string;
  fix?: string;
}

/** What an indicator says of itself. */
export interface IndicatorText {
  id: IndicatorId;
  firesWhen: string;
  silentOn: string;
  doesNotProve: string;
  whatToDo: string;
}

export interface Shift {
  version: 1;
  shift: { key: string; from: string; to: string; fixture: boolean; timezone: string };
  sources: SourceStatus[];
  /** Worst first, then longest in that state first. */
  cards: Card[];
  notes: Note[];
  /** Oldest first. */
  incidents: Incident[];
  /** All twelve. */
  indicators: IndicatorText[];
  /** What holds for every report, whatever fired. */
  limits: string[];
  usage_is_incomplete: true;
}
