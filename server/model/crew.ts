import type { Tuning } from "./settings.ts";

/** A place in a file that a person wrote. Lines and columns count from 1. */
export interface Position {
  /** Relative to the workspace. */
  file: string;
  line: number;
  column: number;
}

export interface Problem extends Position {
  severity: "error" | "warning";
  /** What is wrong and what to do about it. */
  message: string;
}

export interface Schedule {
  /** As it was declared. */
  text: string;
  timezone: string;
  /** Set for `@every`, which counts from a moment that foreman cannot know: such a schedule has no fixed runs. */
  everyMs?: number;
  /** The last run due at or before `time`. */
  previous(time: number): number | null;
  /** The first run due after `time`. */
  next(time: number): number | null;
}

export interface Routine {
  name: string;
  schedule: Schedule;
  prompt: string;
}

/** The fields of a hosted bot that a crew may declare. One that is left out is not managed. */
export interface Profile {
  instructions?: string;
  title?: string;
  avatarShape?: string;
  avatarColor?: string;
  notify?: boolean;
  hidden?: boolean;
}

export interface DeclaredBot extends Tuning {
  name: string;
  /** Names that it was declared under before. */
  previously: string[];
  crew: string;
  position: Position;
  profile: Profile;
  /** Where the instructions came from, relative to the workspace, if not from the crew's own file. */
  instructionsFile?: string;
  role?: string;
  /** Messages a shift. */
  budget?: number;
  needsApproval: string[];
  routines: Routine[];
  /** Set for a member that runs on this machine and is not on the account. */
  local?: LocalSetup;
}

export interface LocalSetup {
  agent: string;
  model?: string;
  command?: string[];
  /** The commands that it may run unasked. */
  allow?: string[];
}

export interface DeclaredGroup {
  name: string;
  previously: string[];
  crew: string;
  position: Position;
  /** Hosted bots, each by its name exactly as declared. */
  members: string[];
}

export interface Crew {
  name: string;
  /** Relative to the workspace. */
  file: string;
  bots: DeclaredBot[];
  /** Those listed, or else the one group that two to six hosted members make. */
  groups: DeclaredGroup[];
}

/** What `crews/` holds. A file with an error gives problems and no crew. */
export interface Declared {
  crews: Crew[];
  problems: Problem[];
}

/**
 * Names are compared as the product compares them: without regard to case or the space around them. What a paste brings
 * along unseen, such as a no-break space, makes no other name.
 */
export const nameKey = (name: string): string =>
  name
    .replace(/[\u00AD\u200B\u2060\uFEFF]/g, "")
    .replace(/[\u00A0\u2000-\u200A\u202F]/g, " ")
    .trim()
    .normalize("NFC")
    .toLowerCase();

export const describeProblem = (p: Problem): string => `${p.file}:${p.line}:${p.column}: ${p.message}`;
