import { type Dirent, readdirSync, statSync } from "node:fs";
import { join } from "node:path";

export interface LogEntry {
  path: string;
  modifiedAt: number;
  stamp: string;
}

/** Codex files by day, and Claude Code nests its subagents' logs a few folders down. */
const MAX_DEPTH = 6;
/** Beside a session's logs, and holding none. */
const NO_LOGS = new Set(["tool-results", "memory"]);

function within(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return []; // it vanished, as sessions do
  }
}

/** Every log under `folder`, by its name and times alone. Links are not followed. */
export function scan(folder: string, entries = readdirSync(folder, { withFileTypes: true }), depth = 0): LogEntry[] {
  return entries.flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory())
      return depth < MAX_DEPTH && !NO_LOGS.has(entry.name) ? scan(path, within(path), depth + 1) : [];
    const stats =
      entry.isFile() && entry.name.endsWith(".jsonl") ? statSync(path, { throwIfNoEntry: false }) : undefined;
    return stats
      ? { path, modifiedAt: stats.mtimeMs, stamp: `${stats.ino}:${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}` }
      : [];
  });
}
