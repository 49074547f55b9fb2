import { statSync } from "node:fs";
import type { Agent } from "../model/observation.ts";
import type { SourceKind } from "../model/settings.ts";
import type { Event } from "../model/event.ts";

export interface Trouble {
  error: string;
  fix: string;
}

/** The newest entries of a thread, in the vendor's shapes. */
export interface Window {
  entries: unknown[];
  /** Older entries exist. */
  truncated: boolean;
  /** When the source itself saw them, if not just now. */
  seenAt?: number;
  /** Changes whenever the file that holds them does. */
  stamp?: string;
  /** What the source itself knows to be wrong with them. */
  asOf?: number;
  problem?: string;
  fix?: string;
}

export interface Reading {
  roster: Agent[];
  /** A thread that is left out has not changed, or was not due. */
  threads: Map<string, Window | Trouble>;
  /** When the source last saw each bot do anything, where it says so. */
  lastActivity?: Map<string, number>;
  /** For a source that is a copy: how far it goes, and what to say once that is too long ago. */
  horizon?: Trouble & { at: number; standsForNow?: boolean };
  fixture?: boolean;
  /** The roster is known to be right, even if it is empty. */
  confirmed?: boolean;
  /** Only some threads were looked at, so the source as a whole is no fresher for it. */
  partial?: boolean;
}

/** What is retained from earlier readings. */
export interface Held {
  roster: Agent[] | null;
  observedAt: number | null;
  thread(id: string): { events: Event[]; readAt: number | null; stamp?: string } | undefined;
}

/** The part of a source that differs by kind. */
export interface Reader {
  kind: SourceKind;
  /** Names its folder under `data/sources`. */
  key: string;
  /** It reads a simulated account. */
  fixture?: boolean;
  /** Folders that change when it has news. With none, it is polled. */
  folders: string[];
  /**
   * Gives nothing when nothing is due yet. Throws when the source as a whole cannot be read. `afresh` says that the
   * last reading failed, or could not be kept.
   */
  read(held: Held, afresh: boolean): Promise<Reading | undefined>;
}

export function stampOf(path: string): string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats && `${stats.ino}:${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}`;
}
