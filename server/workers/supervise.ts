// The supervisor of a local run. It holds the run's lock from the row that queues it to the row that ends it.
import { existsSync } from "node:fs";
import { refuse } from "../errors.ts";
import { messageOf } from "../files/problems.ts";
import { localRun } from "../folds/present-runs.ts";
import { runDir } from "../folds/run-files.ts";
import { type LocalRun, isCleaned, isMerged } from "../folds/runs.ts";
import { windingDown } from "../interrupt.ts";
import { getBlob } from "../ledger/blobs.ts";
import type { Entry } from "../ledger/row.ts";
import { plural } from "../text/plural.ts";
import { type LocalMember, localMember } from "../workspace/site.ts";
import { conduct, processFile } from "./conduct.ts";
import { takeChange } from "./diff.ts";
import { emptyInbox } from "./inbox.ts";
import { endLeftovers } from "./processes.ts";
import { type Move, type Shop, holding, launchIn, stepEntry } from "./shop.ts";
import { Transcript } from "./transcript.ts";
import { ensureWorktree } from "./worktree.ts";

/** A new run, or more work on one. Plain data, since a detached supervisor is sent it. */
export interface Job {
  run: string;
  /** The rows that open a new run. */
  rows?: Entry[];
  /** A new run's brief as it was written: the ledger's copy is masked. */
  brief?: string;
  sequel?: string;
  cause?: "rework";
  deadlineMs?: number;
}

/** The member as it is declared now, with the model that the run began with. No other agent stands in. */
function memberOf(shop: Shop, { run, name, local: { agent, model } }: LocalRun): LocalMember {
  const member = localMember(shop, name);
  if (member?.local.agent === agent) return { ...member, local: { ...member.local, model } };
  throw refuse(
    `${run} is the work of ${name} on ${agent}, and no crew declares that member now`,
    [],
    "Declare it again.",
  );
}

export function assertOpen(run: LocalRun): void {
  if (isMerged(run) || isCleaned(run))
    throw refuse(`${run.run} has been ${isMerged(run) ? "merged" : "cleaned away"}`, [], "Dispatch a new run.");
  if (!existsSync(run.local.repo))
    throw refuse(`the repository of ${run.run}, ${run.local.repo}, is gone`, [], "Put it back there, then try again.");
}

/** Keeps the work as it stands, and writes the run's last row. */
export async function conclude(shop: Shop, id: string, ending: Move): Promise<void> {
  const { ledger } = shop;
  let move = ending;
  try {
    const { head, files } = await takeChange(ledger.dataDir, await localRun(shop, id));
    move = { ...ending, head, reason: ending.reason ?? `it changed ${plural(files.length, "file")}` };
  } catch (error) {
    move = { state: "failed", reason: `its work could not be committed: ${messageOf(error)}` };
  }
  await ledger.append(stepEntry(id, move));
  new Transcript(runDir(ledger.dataDir, id)).end(move);
}

async function work(shop: Shop, job: Job, signal: AbortSignal): Promise<Move> {
  const { ledger, foreman, say } = shop;
  const run = await localRun(shop, job.run);
  await endLeftovers(processFile(ledger.dataDir, run.run));
  await ensureWorktree(run);
  return conduct(shop, {
    ...job,
    member: memberOf(shop, run),
    cwd: run.local.worktree,
    brief: job.brief ?? String(getBlob(ledger.dataDir, run.local.brief)),
    session: run.steps.findLast(({ session }) => session)?.session,
    isChecker: false,
    transcript: new Transcript(runDir(ledger.dataDir, run.run)),
    signal,
    async record(move) {
      await ledger.append(stepEntry(run.run, move));
      if (move.session)
        say(`${run.name} is at work on ${run.run}. To follow it: ${foreman} run logs ${run.run} --follow`);
      if (move.state === "waiting")
        say(
          `${run.name} waits on you. ${move.reason}\n  ${foreman} run approve ${run.run}\n  ${foreman} run deny ${run.run}`,
        );
    },
  });
}

/** For a caller that holds the run already. `onQueued` is called once the run is in the ledger. */
export async function carryOut(shop: Shop, job: Job, onQueued?: () => void): Promise<void> {
  const { run, rows, cause } = job;
  if (!rows) {
    const before = await localRun(shop, run);
    assertOpen(before);
    launchIn(shop, memberOf(shop, before).local);
  }
  await windingDown(async (signal) => {
    emptyInbox(shop.ledger.dataDir, run);
    await shop.ledger.append(...(rows ?? []), stepEntry(run, { state: "queued", cause }));
    onQueued?.();
    const ending = await work(shop, job, signal).catch((error: unknown): Move => ({
      state: "failed",
      reason: messageOf(error),
    }));
    await conclude(shop, run, ending);
    if (signal.aborted) shop.say(`${run} is stopped, and its work is kept.`);
  });
}

export const supervise = (shop: Shop, job: Job, onQueued?: () => void): Promise<void> =>
  holding(shop, job.run, () => carryOut(shop, job, onQueued));
