import { closeSync, openSync } from "node:fs";
import { createRequire } from "node:module";
import { setTimeout as sleep } from "node:timers/promises";
import { ForemanError } from "../errors.ts";

interface NativeLocks {
  tryLock(fd: number): boolean;
}

const RETRY_MS = 5;

/**
 * Runs `work` under a kernel lock on `path`. The kernel frees it when its holder dies, and never takes it from one
 * that is merely slow, such as on a sleeping laptop. After `waitMs` it gives up, saying that `holder` has it.
 */
export async function withLock<T>(
  path: string,
  { waitMs, holder }: { waitMs: number; holder: string },
  work: (fd: number) => T | Promise<T>,
): Promise<T> {
  const native = createRequire(import.meta.url)("fs-native-extensions") as NativeLocks;
  const fd = openSync(path, "a+", 0o600);
  try {
    const deadline = performance.now() + waitMs;
    while (!native.tryLock(fd)) {
      if (performance.now() >= deadline) {
        throw new ForemanError(`${holder} holds ${path}`, "Wait for it to end, then try again.", { exitCode: 1 });
      }
      await sleep(RETRY_MS);
    }
    return await work(fd);
  } finally {
    closeSync(fd);
  }
}
