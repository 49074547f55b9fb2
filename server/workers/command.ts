// Runs a pinned --verify command. One at a time on the host: suites that run side by side make each other flaky.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { takeLock } from "../files/lock.ts";
import { OWNER_ONLY } from "../files/private.ts";
import { MIB } from "../files/text.ts";
import { writeWhole } from "../files/whole.ts";
import { MINUTE, SECOND, duration } from "../model/time.ts";
import { plain } from "../text/plain.ts";
import { environmentOf, processFile } from "./conduct.ts";
import { trackTree } from "./processes.ts";
import { type Shop, hostDir, limitsOf } from "./shop.ts";
import { waitUntil } from "./waiting.ts";

const MAX_OUTPUT = MIB;

interface Check {
  run: string;
  command: string;
  cwd: string;
  /** Where the end of its output is kept. */
  log: string;
  signal: AbortSignal;
}

/** `failure`: how it failed. `stopped`: why it is not known whether it would have. */
export interface Checked {
  failure?: string;
  stopped?: string;
  output: string;
}

const CHECKING = "it is being checked";

async function execute(shop: Shop, check: Check): Promise<Checked> {
  const { run, command, cwd, log } = check;
  const limit = limitsOf(shop).checkMinutes * MINUTE;
  const env = environmentOf(shop);
  const child = spawn(command, {
    shell: true,
    cwd,
    env,
    detached: process.platform !== "win32",
    // A detached foreman has no console, so Windows would open a window for this one.
    windowsHide: true,
    stdio: ["ignore", "pipe", "pipe"],
  });
  await once(child, "spawn");
  const closed = once(child, "close");
  const outcome = () => child.exitCode ?? child.signalCode;
  const tree = trackTree(child.pid ?? 0, processFile(shop.ledger.dataDir, run), () => outcome() === null);
  let text = "";
  let isCut = false;
  for (const stream of [child.stdout, child.stderr])
    stream.setEncoding("utf8").on("data", (piece: string) => {
      text += piece;
      if (text.length > 2 * MAX_OUTPUT) [text, isCut] = [text.slice(-MAX_OUTPUT), true];
    });
  const deadline = performance.now() + limit;
  const stopped = await waitUntil(shop, check, CHECKING, () => outcome() !== null || performance.now() > deadline);
  const code = outcome();
  await tree.end();
  // Something that it left behind, and that could not be found, may still hold its output open.
  await Promise.race([closed, sleep(SECOND, undefined, { ref: false })]);
  for (const stream of [child.stdout, child.stderr]) stream.destroy();

  const output = plain(isCut ? `[the start is cut]${text.slice(text.indexOf("\n"))}` : text);
  writeWhole(log, `$ ${plain(command)}\n${output}`, { mode: OWNER_ONLY });
  if (stopped || code === 0) return { stopped: stopped?.reason, output };
  const ended = typeof code === "number" ? `exited ${code}` : `was ended by ${code}`;
  return { failure: code === null ? `did not end in ${duration(limit)}` : ended, output };
}

export async function runCheck(shop: Shop, check: Check): Promise<Checked> {
  const lock = join(hostDir("locks"), "check");
  let release = takeLock(lock);
  if (!release) shop.say(`${check.run} waits for another check on this machine to end.`);
  try {
    const stopped = await waitUntil(shop, check, CHECKING, () => (release ??= takeLock(lock)) !== undefined);
    if (stopped) return { stopped: stopped.reason, output: "" };
    shop.say(`Checking ${check.run}: ${check.command}`);
    return await execute(shop, check);
  } finally {
    release?.();
  }
}
