import { setTimeout as sleep } from "node:timers/promises";
import { type Ending, INTERRUPTED, STOPPED, TICK } from "./attempt.ts";
import { serveInbox } from "./inbox.ts";
import type { Shop } from "./shop.ts";

/** Waits until `isOver`, unless a person ends the wait. Any other wish is turned down with `words`. */
export async function waitUntil(
  { ledger }: Shop,
  { run, signal }: { run: string; signal: AbortSignal },
  words: string,
  isOver: () => boolean,
): Promise<Ending | undefined> {
  let ending: Ending | undefined;
  while (!ending && !isOver()) {
    await sleep(TICK);
    await serveInbox(ledger.dataDir, run, ({ type }) => {
      if (type === "stop") ending = STOPPED;
      return Promise.resolve({ ok: type === "stop", words });
    });
    if (signal.aborted) ending ??= INTERRUPTED;
  }
  return ending;
}
