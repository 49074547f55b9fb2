// A message is in flight while its lock is held: by the foreman that sends it, or by a gbot that outlived that foreman.
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { ifPossible } from "../errors.ts";
import { isLocked, withLock } from "../files/lock.ts";
import { makePrivateDir } from "../files/private.ts";
import type { Tracked } from "../ledger/effects.ts";
import { MINUTE } from "../model/time.ts";

/** A sender that still holds its lock after this long has hung. */
const LONGEST = 5 * MINUTE;
const LOCK = { waitMs: 0, holder: "its sender" };

const lockOf = (dataDir: string, effect: string) => join(dataDir, "in-flight", `${effect}.lock`);

export async function whileInFlight<T>(
  dataDir: string,
  effect: string,
  work: (lock: number) => Promise<T>,
): Promise<T> {
  makePrivateDir(join(dataDir, "in-flight"));
  const path = lockOf(dataDir, effect);
  return withLock(path, LOCK, work).finally(() => ifPossible(() => rmSync(path, { force: true })));
}

export function isInFlight(dataDir: string, { effect, startedAt }: Tracked): boolean {
  if (!existsSync(lockOf(dataDir, effect)) || Date.now() - startedAt > LONGEST) return false;
  if (isLocked(lockOf(dataDir, effect))) return true;
  rmSync(lockOf(dataDir, effect), { force: true });
  return false;
}
