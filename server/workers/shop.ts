// What all work on local runs shares: the site, its limits, and the lock that keeps two hands off one run.
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import envPaths from "env-paths";
import { refuse } from "../errors.ts";
import { withLock } from "../files/lock.ts";
import { makePrivateDir, prepareDataDir } from "../files/private.ts";
import { runDir, runLock } from "../folds/run-files.ts";
import type { RunEntry, Step } from "../folds/runs.ts";
import type { LocalSetup } from "../model/crew.ts";
import { DEFAULT_WORKERS, type WorkerSettings } from "../model/settings.ts";
import { SECOND } from "../model/time.ts";
import { oneLine, plain } from "../text/plain.ts";
import type { Site } from "../workspace/site.ts";
import { launchOf } from "./agents.ts";
import type { Launch } from "./worker.ts";

export interface Shop extends Site {
  /** How a suggested command begins. */
  foreman: string;
  /** Tells whoever started the command how it is going. */
  say: (words: string) => void;
}

export type Move = Pick<Step, "state" | "reason" | "cause" | "session" | "head">;

export const limitsOf = ({ config }: Site): WorkerSettings => ({ ...DEFAULT_WORKERS, ...config.workers });

/** A folder that all of this user's workspaces share. */
export function hostDir(name: string): string {
  const dir = join(envPaths("foreman", { suffix: "" }).data, name);
  makePrivateDir(dir);
  return dir;
}

/** Under --demo, and only there, a scripted agent plays every local member. */
export function launchIn({ workspace }: Site, setup: LocalSetup): Launch {
  if (!workspace.simulated) return launchOf(setup);
  const script = fileURLToPath(new URL("scripted-agent.js", import.meta.url));
  return { agent: "scripted", file: process.execPath, args: [script], env: {} };
}

export const stepEntry = (run: string, { reason, ...move }: Move): RunEntry => ({
  type: "run-state",
  run,
  ...move,
  reason: reason && oneLine(plain(reason), 500),
});

/** Runs `work` as the only one to touch the run. */
export async function holding<T>({ ledger, foreman }: Shop, id: string, work: () => Promise<T>): Promise<T> {
  prepareDataDir(ledger.dataDir);
  makePrivateDir(runDir(ledger.dataDir, id));
  const refusal = refuse(
    `another foreman is at work on ${id}`,
    [],
    `Wait for it, or end it: ${foreman} run stop ${id}`,
  );
  return withLock(runLock(ledger.dataDir, id), { waitMs: SECOND, refusal }, work);
}
