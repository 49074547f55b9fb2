// How a command reaches a run's supervisor: it leaves a file, and the supervisor leaves its reply beside it.
import { randomBytes } from "node:crypto";
import { existsSync, readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod";
import { codeOf } from "../errors.ts";
import { readJson } from "../files/json.ts";
import { isLocked } from "../files/lock.ts";
import { makePrivateDir, writePrivateJson } from "../files/private.ts";
import { runDir, runLock } from "../folds/run-files.ts";
import { SECOND } from "../model/time.ts";

const version = z.literal(1);
const wishSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("stop") }),
  z.object({ type: z.literal("steer"), text: z.string() }),
  z.object({ type: z.literal("answer"), allow: z.boolean(), request: z.string().optional() }),
]);
const replySchema = z.object({ ok: z.boolean(), words: z.string() });

export type Wish = z.infer<typeof wishSchema>;
export type Reply = z.infer<typeof replySchema>;

const PATIENCE = 20 * SECOND;
const PAUSE = 25;
const FIX = "Try again.";
const FORMS = ["wish", "taken", "reply"];

const inboxOf = (dataDir: string, run: string) => join(runDir(dataDir, run), "inbox");

/** False if it is gone: of two that want a file, one gets it. */
function claim(from: string, to: string): boolean {
  try {
    renameSync(from, to);
    return true;
  } catch (error) {
    if (codeOf(error) === "ENOENT") return false;
    throw error;
  }
}

/** Undefined when no supervisor took it up. */
export async function post(dataDir: string, run: string, wish: Wish): Promise<Reply | undefined> {
  const file = join(inboxOf(dataDir, run), `${Date.now()}-${randomBytes(4).toString("hex")}`);
  const leave = () => {
    makePrivateDir(inboxOf(dataDir, run));
    writePrivateJson(`${file}.wish`, { version: 1, ...wish }, { durable: false });
  };
  leave();
  const deadline = performance.now() + PATIENCE;
  try {
    for (let isHeld = true; !existsSync(`${file}.reply`); await sleep(PAUSE)) {
      if (!isHeld || (performance.now() > deadline && claim(`${file}.wish`, `${file}.taken`))) return undefined;
      isHeld = isLocked(runLock(dataDir, run));
      // In the order in which they come to be. If none is there, a new supervisor has emptied the inbox.
      if (!FORMS.some((ending) => existsSync(`${file}.${ending}`))) leave();
    }
    return readJson(`${file}.reply`, replySchema.extend({ version }), FIX);
  } finally {
    for (const ending of FORMS) rmSync(`${file}.${ending}`, { force: true });
  }
}

/** For whoever has just taken the run: what was meant for an earlier supervisor is not meant for this one. */
export function emptyInbox(dataDir: string, run: string): void {
  rmSync(inboxOf(dataDir, run), { recursive: true, force: true });
}

export async function serveInbox(dataDir: string, run: string, grant: (wish: Wish) => Promise<Reply>): Promise<void> {
  const dir = inboxOf(dataDir, run);
  const names = existsSync(dir) ? readdirSync(dir).filter((name) => name.endsWith(".wish")) : [];
  for (const file of names.toSorted().map((name) => join(dir, name.slice(0, -".wish".length)))) {
    if (!claim(`${file}.wish`, `${file}.taken`)) continue;
    const wish = readJson(`${file}.taken`, wishSchema.and(z.object({ version })), FIX);
    writePrivateJson(`${file}.reply`, { version: 1, ...(await grant(wish)) }, { durable: false });
  }
}
