// Work that outlives the command which started it. The child takes its lock before it answers, so it is never unheld.
import { fork } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { ForemanError, explain } from "../errors.ts";
import type { Site } from "../workspace/site.ts";

type Word = { id: string } | { error: string; fix: string; exitCode?: 1 | 2 };

const DIED = { error: "the detached foreman ended before it began", fix: "Try it without --detach, to see why." };

/** Sends `job` to one of foreman's hidden commands. Gives the id of what it began, once that is in the ledger. */
export async function detach({ workspace }: Site, command: string[], job: object): Promise<string> {
  const bin = fileURLToPath(new URL("foreman.js", import.meta.url));
  const where = workspace.simulated ? ["--demo"] : ["-C", workspace.root];
  const child = fork(bin, [...where, ...command], {
    detached: true,
    stdio: ["ignore", "ignore", "ignore", "ipc"],
    execArgv: [],
  });
  child.send(job);
  const word = await new Promise<Word>((resolve, reject) => {
    child.once("message", resolve).once("error", reject);
    child.once("disconnect", () => resolve(DIED));
  });
  if (child.connected) child.disconnect();
  child.unref();
  if ("id" in word) return word.id;
  throw new ForemanError(word.error, word.fix, word);
}

/** The other end. */
export async function serveDetached<T>(
  work: (job: T, begun: (id: string) => void) => Promise<unknown>,
): Promise<number> {
  if (!process.send) throw new ForemanError("only foreman itself gives this command", "See --help.");
  const tell = (word: Word) => process.connected && process.send?.(word, undefined, undefined, () => undefined);
  const [job] = (await once(process, "message")) as [T];
  await work(job, (id) => tell({ id })).catch((error: unknown) =>
    tell({ ...explain(error), exitCode: error instanceof ForemanError ? error.exitCode : 2 }),
  );
  return 0;
}
