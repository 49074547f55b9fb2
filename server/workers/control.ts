// What a person can do to a run that is under way.
import { setTimeout as sleep } from "node:timers/promises";
import { ForemanError, refuse } from "../errors.ts";
import { isLocked } from "../files/lock.ts";
import { localRun } from "../folds/present-runs.ts";
import { runLock, withLiveness } from "../folds/run-files.ts";
import { isUnderWay, summaryOf } from "../folds/runs.ts";
import { STOPPED, TICK } from "./attempt.ts";
import { processFile } from "./conduct.ts";
import { type Wish, post } from "./inbox.ts";
import { endLeftovers } from "./processes.ts";
import { type Shop, holding } from "./shop.ts";
import { conclude } from "./supervise.ts";

const unheard = (run: string) =>
  new ForemanError(`the foreman that holds ${run} does not answer`, "It may be merging, or suspended. Try again.", {
    exitCode: 1,
  });

/** Gives what the supervisor said to it. */
export async function tellRun(shop: Shop, id: string, wish: Wish): Promise<string> {
  const { ledger, foreman } = shop;
  const { run } = await localRun(shop, id);
  const reply = await post(ledger.dataDir, run, wish);
  if (reply?.ok) return reply.words;
  const now = withLiveness(ledger.dataDir, await localRun(shop, run));
  const isRunning = isUnderWay(now) && !now.isLost;
  if (!reply && isRunning) throw unheard(run);
  const resume = `${foreman} run resume ${run}${wish.type === "steer" ? " MESSAGE" : ""}`;
  const fix =
    wish.type === "steer"
      ? `To say it anyway: ${foreman} run stop ${run}, then ${resume}`
      : `See \`${foreman} run show ${run}\`.`;
  throw refuse(
    `${run}: ${reply?.words ?? `it is not running, but ${summaryOf(now).state}`}`,
    [],
    isRunning ? fix : `To carry it on: ${resume}`,
  );
}

/** Ends whatever works on the run, and keeps the work. Safe to repeat. */
export async function stopRun(shop: Shop, id: string): Promise<void> {
  const { dataDir } = shop.ledger;
  const { run } = await localRun(shop, id);
  const reply = await post(dataDir, run, { type: "stop" });
  if (!reply && isLocked(runLock(dataDir, run))) throw unheard(run);
  if (reply) while (isLocked(runLock(dataDir, run))) await sleep(TICK);
  else
    await holding(shop, run, async () => {
      await endLeftovers(processFile(dataDir, run));
      if (isUnderWay(await localRun(shop, run))) await conclude(shop, run, STOPPED);
    });
}
