// The cap on runs of one agent. A place is a kernel lock, so it holds across processes, and a crash frees it.
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { isLocked, takeLock } from "../files/lock.ts";
import { fileNameOf } from "../files/names.ts";
import { nameKey } from "../model/crew.ts";
import { SECOND } from "../model/time.ts";
import type { Site } from "../workspace/site.ts";
import { hostDir, limitsOf } from "./shop.ts";

export function capOf(site: Site, agent: string): number {
  const { cap, caps } = limitsOf(site);
  return Object.entries(caps).find(([name]) => nameKey(name) === agent)?.[1] ?? cap;
}

export interface Ticket {
  /** Takes a place, if one is free and nobody has waited longer. */
  tryEnter(): boolean;
  leave(): void;
}

export function joinQueue(site: Site, agent: string, run: string): Ticket {
  const dir = hostDir(join("queues", fileNameOf(agent)));
  const mine = `waits-${Date.now()}-${run}`;
  let release: (() => void) | undefined;
  let unwait: (() => void) | undefined;
  const stopWaiting = () => {
    unwait?.();
    unwait = undefined;
    rmSync(join(dir, mine), { force: true });
  };
  const isAhead = (name: string) => {
    if (!name.startsWith("waits-") || name >= mine) return false;
    if (isLocked(join(dir, name))) return true;
    // A ticket is made an instant before it is locked.
    if (Date.now() - Number(name.split("-")[1]) > 10 * SECOND) rmSync(join(dir, name), { force: true });
    return false;
  };
  return {
    tryEnter() {
      unwait ??= takeLock(join(dir, mine));
      if (readdirSync(dir).some(isAhead)) return false;
      for (let place = 1; !release && place <= capOf(site, agent); place++)
        release = takeLock(join(dir, `place-${place}`));
      if (release) stopWaiting();
      return release !== undefined;
    },
    leave() {
      stopWaiting();
      release?.();
    },
  };
}
