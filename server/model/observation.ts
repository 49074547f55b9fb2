import type { Profile } from "./crew.ts";
import type { Event } from "./event.ts";
import type { RunSummary } from "./records.ts";
import { type LocalAgent, type SourceKind, isHosted } from "./settings.ts";

/** A bot or a group on the account. Its text is as the account has it: mask it before it is shown. */
export interface Agent {
  id: string;
  name: string;
  kind: "bot" | "group";
  members: string[];
  profile: Profile;
  /** Set for a coding agent's session on this machine, which is on no account. */
  local?: LocalAgent;
  /** Set for a card of the workspace's own runs. A member that is at several runs at once has several. */
  member?: { id: string; name: string; agent?: string; runs: RunSummary[] };
  /** A further card of a member, whose run has been merged or cleaned. */
  isSpent?: boolean;
  /** Set, with `member`, for the card of a workflow. */
  workflow?: { isRunning: boolean };
}

export const isOnThisMachine = ({ local, member }: Agent): boolean => local !== undefined || member !== undefined;

export interface Thread {
  /** Oldest first, each in its latest form. */
  events: Event[];
  /** The file of its newest entries. Unset when it was never read. */
  path?: string;
  /** When it was last read. */
  readAt: number | null;
  /** Set when nothing after this moment is known. */
  asOf?: number;
  /** Why it cannot be read, or is behind, though its source works. */
  problem?: string;
  fix?: string;
}

export interface Session {
  agent: Agent;
  thread: Thread;
  /** For a coding agent's own log: its id for the session, and where it worked. */
  origin?: { id: string; cwd?: string };
  /** The logs that it was read from, if all could be: a stamp that changes with any of them, and their last moment. */
  logs?: { stamp: string; endsAt: number };
}

export interface SourceState {
  kind: SourceKind;
  status: "fresh" | "stale" | "failed";
  observedAt: number | null;
  error?: string;
  fix?: string;
}

/** All that is known of the account at one moment. */
export interface Observation {
  sources: SourceState[];
  /** Null when no source could give it. */
  roster: Agent[] | null;
  /** One for each agent of the roster. */
  threads: Map<string, Thread>;
  sessions?: Session[];
  fixture: boolean;
}

/** Logs and runs on this machine can always be read, and must not hide that the account cannot. */
export function eyesOf<T extends Pick<SourceState, "kind">>(sources: T[]): T[] {
  const hosted = sources.filter(({ kind }) => isHosted(kind));
  return hosted.length > 0 ? hosted : sources;
}

/** Newer servers list a titled bot as "name · title". */
export function bareName({ name, profile }: Agent): string {
  const suffix = ` · ${profile.title}`;
  return profile.title && name.endsWith(suffix) ? name.slice(0, -suffix.length) : name;
}
