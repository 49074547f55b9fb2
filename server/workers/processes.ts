// Ends a child with everything that it started. Agents put their tools in sessions of their own, where a signal to the
// child's group does not reach, so descendants are noted as they appear. One that leaves its session and loses its
// parent between two looks is missed.
import { existsSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { execaSync } from "execa";
import { onExit } from "signal-exit";
import * as z from "zod";
import { readJson } from "../files/json.ts";
import { makePrivateDir, writePrivateJson } from "../files/private.ts";
import { taskkillOf } from "../files/taskkill.ts";
import { SECOND } from "../model/time.ts";
import { PS_ARGS, type Process, bootId, family, fromProc, fromPs, procIds } from "./process-table.ts";

const HAS_PROC = process.platform === "linux";
const LOOK_EVERY = HAS_PROC ? 50 : SECOND;
/** A group's number is free once it is empty, so it is trusted only for this long after it was last seen as ours. */
const FRESH = 5 * SECOND;
const PATIENCE = { SIGTERM: SECOND, SIGKILL: 5 * SECOND };

const notes = z.object({
  version: z.literal(1),
  boot: z.string(),
  processes: z.array(z.object({ pid: z.int(), start: z.string() })),
});
type Noted = z.infer<typeof notes>["processes"];

export interface Tree {
  /** Settles once all of it is gone. Safe to repeat. */
  end(): Promise<void>;
}

/** Gives the family as it now stands, each time that it is called. */
function follow(first: Noted): () => Process[] {
  let known = first;
  let circles: number[] = [];
  let strangers = new Set<number>();
  let lookedAt = 0;
  return () => {
    if (performance.now() - lookedAt > FRESH) [circles, strangers] = [[], new Set()];
    const pids = HAS_PROC ? procIds() : [];
    const found = family(HAS_PROC ? pids.filter((pid) => !strangers.has(pid)).flatMap(fromProc) : ps(), known, circles);
    // A stranger never becomes a descendant, so it is read only once.
    strangers = new Set(pids);
    for (const { pid } of [...found, process]) strangers.delete(pid);
    [known, circles, lookedAt] = [found, found.flatMap((row) => row.circles), performance.now()];
    return found.filter(({ zombie }) => !zombie);
  };
}

function ps(): Process[] {
  const { stdout } = execaSync("/bin/ps", PS_ARGS, { env: { LC_ALL: "C", TZ: "UTC" }, reject: false });
  return fromPs(stdout ?? "");
}

function send(signal: string, processes: Noted): void {
  for (const { pid } of processes) {
    try {
      process.kill(pid, signal);
    } catch {
      // it has just ended, or runs as another user
    }
  }
}

async function endAll(look: () => Process[]): Promise<void> {
  for (const [signal, patience] of Object.entries(PATIENCE)) {
    const told = new Set<number>();
    const until = performance.now() + patience;
    for (let left = look(); left.length > 0 && performance.now() < until; left = look()) {
      send(
        signal,
        left.filter(({ pid }) => !told.has(pid)),
      );
      for (const { pid } of left) told.add(pid);
      await sleep(20);
    }
  }
}

/** Windows gives no start times cheaply, so nothing is noted there, and a tree is ended only while its root lives. */
function windowsTree(pid: number, lives: () => boolean): Tree {
  const kill = () => {
    if (lives()) execaSync(...taskkillOf(pid), { reject: false });
  };
  const forget = onExit(kill);
  return {
    async end() {
      kill();
      forget();
    },
  };
}

/** Call it at once after the spawn, while the pid cannot be another's. `lives` matters only on Windows. */
export function trackTree(pid: number, processFile: string, lives = () => true): Tree {
  if (process.platform === "win32") return windowsTree(pid, lives);
  const look = follow((HAS_PROC ? fromProc(pid) : ps()).filter((row) => row.pid === pid));
  const boot = bootId();
  let written = "";
  const note = () => {
    const found = look();
    const processes = found.map((row) => ({ pid: row.pid, start: row.start }));
    if (JSON.stringify(processes) === written) return found;
    try {
      makePrivateDir(dirname(processFile));
      writePrivateJson(processFile, { version: 1, boot, processes }, { durable: false });
      written = JSON.stringify(processes);
    } catch {
      // A full disk must not keep this foreman from ending them itself.
    }
    return found;
  };
  note();
  const timer = setInterval(note, LOOK_EVERY).unref();
  const forget = onExit(() => {
    // Stopped first, so that none starts another meanwhile.
    send("SIGSTOP", look());
    send("SIGKILL", look());
  });
  let ended: Promise<void> | undefined;
  const end = async () => {
    clearInterval(timer);
    await endAll(note);
    forget();
    rmSync(processFile, { force: true });
  };
  return { end: () => (ended ??= end()) };
}

/** Ends what a foreman that died had noted, and whatever that has started since. */
export async function endLeftovers(processFile: string): Promise<void> {
  if (!existsSync(processFile)) return;
  const { boot, processes } = readJson(processFile, notes, "Check that the agent has ended, then delete that file.");
  if (boot === bootId()) await endAll(follow(processes));
  rmSync(processFile, { force: true });
}
