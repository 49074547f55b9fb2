import type { Profile } from "./crew.ts";
import type { Event } from "./event.ts";
import type { SourceKind } from "./settings.ts";

/** A bot or a group on the account. Its text is as the account has it: mask it before it is shown. */
export interface Agent {
  id: string;
  name: string;
  kind: "bot" | "group";
  members: string[];
  profile: Profile;
}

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
  fixture: boolean;
}

/** Newer servers list a titled bot as "name · title". */
export function bareName({ name, profile }: Agent): string {
  const suffix = ` · ${profile.title}`;
  return profile.title && name.endsWith(suffix) ? name.slice(0, -suffix.length) : name;
}
