// Which of a run's changes it had no leave to make. Pure. Paths are relative to the repository, with "/".
import { posix } from "node:path";
import type { Contract } from "./entry.ts";
import { matcherOf } from "./patterns.ts";

const CONFIG = "foreman.config.json";
const OWN = [CONFIG, "spec.json", "crews", "data"];

/** As `--files` is read. */
export const matches = (path: string, patterns: string[]): boolean =>
  patterns.some((pattern) => matcherOf(pattern)(path));

/** As a file system that ignores letter case sees it: by way of upper case, "ſ" is "s". */
const keyOf = (...parts: string[]) => `${posix.join("/", ...parts)}/`.normalize("NFC").toUpperCase();

/** `workspaces` are the folders, "" for the root, that are foreman workspaces. */
export function outOfBounds(
  changed: string[],
  { files = [], forbid = [] }: Contract,
  workspaces: string[],
): { file: string; why: string }[] {
  const own = workspaces.flatMap((folder) => OWN.map((name) => keyOf(folder, name)));
  const admitted = files.map((pattern) => matcherOf(pattern));
  const bans = forbid.map((pattern) => ({ pattern, covers: matcherOf(pattern, { widely: true }) }));

  function whyNot(file: string): string | undefined {
    const key = keyOf(file);
    if (key.endsWith(keyOf(CONFIG)) || own.some((each) => key.startsWith(each))) return "is one of foreman's own files";
    const ban = bans.find(({ covers }) => covers(file));
    if (ban) return `is forbidden by ${ban.pattern}`;
    return files.length === 0 || admitted.some((admits) => admits(file)) ? undefined : "is outside the entry's --files";
  }

  return changed.flatMap((file) => {
    const why = whyNot(file);
    return why ? [{ file, why }] : [];
  });
}
