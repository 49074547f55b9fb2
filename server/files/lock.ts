import { closeSync, existsSync, openSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { ForemanError, codeOf } from "../errors.ts";

interface NativeLocks {
  tryLock(fd: number, options?: { shared: boolean }): boolean;
}

const RETRY_MS = 5;

/** Unlike an import, this loads the binary only when a lock is wanted. */
const native = () => require("fs-native-extensions") as NativeLocks;

/** Whether anyone holds the lock on `path` this instant. It writes nothing. */
export function isLocked(path: string): boolean {
  let fd: number;
  try {
    fd = openSync(path, "r");
  } catch (error) {
    // Its holder may just have deleted it, for which Windows has another code.
    if (codeOf(error) === "ENOENT" || !existsSync(path)) return false;
    throw error;
  }
  try {
    return !native().tryLock(fd, { shared: true });
  } finally {
    closeSync(fd);
  }
}

/** Takes the lock if it is free, and gives what frees it again. */
export function takeLock(path: string): (() => void) | undefined {
  const fd = openSync(path, "a+", 0o600);
  if (native().tryLock(fd)) return () => closeSync(fd);
  closeSync(fd);
  return undefined;
}

/**
 * Runs `work` under a kernel lock on `path`. The kernel frees it when its holder dies, and never takes it from one
 * that is merely slow, such as on a sleeping laptop. After `waitMs` it gives up, with `refusal`, or saying that `holder` has it.
 */
export async function withLock<T>(
  path: string,
  { waitMs, holder = "another foreman", refusal }: { waitMs: number; holder?: string; refusal?: ForemanError },
  work: (fd: number) => T | Promise<T>,
): Promise<T> {
  const fd = openSync(path, "a+", 0o600);
  try {
    const deadline = performance.now() + waitMs;
    while (!native().tryLock(fd)) {
      if (performance.now() >= deadline) {
        throw (
          refusal ?? new ForemanError(`${holder} holds ${path}`, "Wait for it to end, then try again.", { exitCode: 1 })
        );
      }
      await sleep(RETRY_MS);
    }
    return await work(fd);
  } finally {
    closeSync(fd);
  }
}
