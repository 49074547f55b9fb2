import { readdirSync, statSync } from "node:fs";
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

/**
 * Every log under `folder`, by its name and times alone. Links are not followed. What lies below the folder and cannot
 * be looked at is a fault, unless it has vanished, as sessions do.
 */
export function scan(folder: string): { entries: LogEntry[]; faults: unknown[] } {
  const entries: LogEntry[] = [];
  const faults: unknown[] = [];
  function list(parent: string, depth: number): void {
    for (const entry of readdirSync(parent, { withFileTypes: true })) {
      const path = join(parent, entry.name);
      try {
        if (entry.isDirectory() && depth < MAX_DEPTH && !NO_LOGS.has(entry.name)) list(path, depth + 1);
        else if (entry.isFile() && entry.name.endsWith(".jsonl")) {
          const { ino, size, mtimeMs, ctimeMs } = statSync(path);
          entries.push({ path, modifiedAt: mtimeMs, stamp: `${ino}:${size}:${mtimeMs}:${ctimeMs}` });
        }
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== "ENOENT") faults.push(error);
      }
    }
  }
  list(folder, 0);
  return { entries, faults };
}
