import { chmodSync, existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { writeWhole } from "./whole.ts";

export const OWNER_ONLY = 0o600;

const GITIGNORE = "# Local state. Only the grants are shared.\n*\n!.gitignore\n!grants.json\n";

export function makePrivateDir(dir: string): void {
  mkdirSync(dir, { recursive: true, mode: 0o700 });
}

/** Makes `data/` fit to hold transcripts: closed to other users, which a git checkout is not, and ignored by git. */
export function prepareDataDir(dir: string): void {
  makePrivateDir(dir);
  chmodSync(dir, 0o700);
  const ignore = join(dir, ".gitignore");
  if (!existsSync(ignore)) writeWhole(ignore, GITIGNORE, { mode: OWNER_ONLY });
}

/** Replaces a file whole or not at all, readable by its owner only. */
export function writePrivateJson(path: string, value: unknown, { durable = true } = {}): void {
  writeWhole(path, `${JSON.stringify(value, null, 2)}\n`, { mode: OWNER_ONLY, fsync: durable });
}
