// A supervisor that outlives the command which started it.
import { fork } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { ForemanError, explain } from "../errors.ts";
import type { Shop } from "./shop.ts";
import { type Job, supervise } from "./supervise.ts";

type Word = { error?: string; fix?: string; exitCode?: 1 | 2 };

/** Settles once the run is in the ledger, and its supervisor holds it. */
export async function detach({ workspace }: Shop, job: Job): Promise<void> {
  const bin = fileURLToPath(new URL("foreman.js", import.meta.url));
  const where = workspace.simulated ? ["--demo"] : ["-C", workspace.root];
  const child = fork(bin, [...where, "run", "supervise"], {
    detached: true,
    stdio: ["ignore", "ignore", "ignore", "ipc"],
    execArgv: [],
  });
  child.send(job);
  const word = await new Promise<Word>((resolve, reject) => {
    child.once("message", resolve).once("error", reject);
    child.once("disconnect", () => resolve({ error: "the supervisor ended before it began" }));
  });
  if (child.connected) child.disconnect();
  child.unref();
  if (word.error) throw new ForemanError(word.error, word.fix ?? "Try it without --detach, to see why.", word);
}

/** The other end. */
export async function superviseSent(open: () => Promise<Shop>): Promise<void> {
  if (!process.send) throw new ForemanError("only foreman itself starts a supervisor", "See `foreman run resume`.");
  const tell = (word: Word) => process.connected && process.send?.(word, undefined, undefined, () => undefined);
  const [job] = (await once(process, "message")) as [Job];
  try {
    await supervise(await open(), job, () => tell({}));
  } catch (error) {
    tell({ ...explain(error), exitCode: error instanceof ForemanError ? error.exitCode : 2 });
  }
}
