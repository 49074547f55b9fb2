// A local run's files, and whether it still has a supervisor. That holds a kernel lock for as long as it lives, so no pid is trusted.
import { join } from "node:path";
import { isLocked } from "../files/lock.ts";
import { type Run, isCheckedHere, isUnderWay } from "./runs.ts";

export const runDir = (dataDir: string, run: string): string => join(dataDir, "runs", run);

export const reviewDir = (dataDir: string, run: string): string => join(runDir(dataDir, run), "review");
export const patchFile = (dataDir: string, run: string): string => join(runDir(dataDir, run), "diff.patch");
export const checkLog = (dataDir: string, run: string): string => join(runDir(dataDir, run), "check.log");

/** Held by whoever works on the run: its supervisor, or a verify, merge or clean. */
export const runLock = (dataDir: string, run: string): string => join(runDir(dataDir, run), "lock");

/** A supervisor writes its last row before it lets go, so read the ledger again before acting on a loss. */
export const withLiveness = <T extends Run>(dataDir: string, run: T): T =>
  (isUnderWay(run) || isCheckedHere(run)) && !isLocked(runLock(dataDir, run.run)) ? { ...run, isLost: true } : run;
