// Sees one prompt through, for a worker or a checker: a place in the queue, then attempts until one ends for good.
import { join } from "node:path";
import { runDir } from "../folds/run-files.ts";
import { readGrants } from "../grants/store.ts";
import { MINUTE } from "../model/time.ts";
import { paragraphs } from "../text/paragraphs.ts";
import type { LocalMember } from "../workspace/site.ts";
import { type Attempt, type Ending, attempt } from "./attempt.ts";
import { childEnvironment } from "./environment.ts";
import { type Ticket, capOf, joinQueue } from "./queue.ts";
import { type Shop, launchIn, limitsOf } from "./shop.ts";
import { waitUntil } from "./waiting.ts";
import { Watchdog } from "./watchdog.ts";

const GO_ON = "Your last turn was cut short. See what the folder holds by now, and go on with the task.";

export interface Assignment extends Pick<
  Attempt,
  "run" | "cwd" | "session" | "isChecker" | "transcript" | "signal" | "record"
> {
  member: LocalMember;
  /** All that a new session has to be told. */
  brief: string;
  /** What is new, when earlier work is carried on. */
  sequel?: string;
  deadlineMs?: number;
}

export const processFile = (dataDir: string, run: string): string => join(runDir(dataDir, run), "processes.json");

/** A grant's reference may name a variable, which foreman never reads and so never hands on. */
export function environmentOf({ config, ledger }: Shop): Record<string, string> {
  const named = readGrants(ledger.dataDir).flatMap(({ ref }) => /^env:(.+)/.exec(ref ?? "")?.[1] ?? []);
  return childEnvironment(config, process.env, named);
}

/** It says that the run is queued only once that has lasted a moment. */
function awaitPlace(shop: Shop, work: Assignment, ticket: Ticket): Promise<Ending | undefined> {
  const { agent } = work.member.local;
  let tries = 0;
  return waitUntil(shop, work, "it is still queued", () => {
    if (ticket.tryEnter()) return true;
    if (++tries === 5) shop.say(`${work.run} is queued: ${agent} is at its cap of ${capOf(shop, agent)}.`);
    return false;
  });
}

function watchdogFor(shop: Shop, { member, deadlineMs }: Assignment): Watchdog {
  const { steerMinutes, deadlineMinutes } = limitsOf(shop);
  const silent = member.thresholds.stallMinutes ?? shop.config.stallMinutes;
  return new Watchdog({
    silentMs: silent * MINUTE,
    steerMs: (steerMinutes ?? Math.min(silent, 5)) * MINUTE,
    deadlineMs: deadlineMs ?? deadlineMinutes * MINUTE,
  });
}

/** An agent that was cut short may not have kept its prompt, so it hears the brief again even if it has its session. */
function promptOf({ brief, sequel, session }: Assignment, resumed: boolean, isRetry: boolean): string {
  const isCutShort = isRetry || (session !== undefined && sequel === undefined);
  return paragraphs((!resumed || isCutShort) && brief, sequel, isCutShort && GO_ON);
}

export async function conduct(shop: Shop, work: Assignment): Promise<Ending> {
  const { run, member, brief, sequel, transcript } = work;
  const { retries } = limitsOf(shop);
  let { session } = work;
  const shared = {
    ...work,
    launch: launchIn(shop, member.local),
    env: environmentOf(shop),
    processFile: processFile(shop.ledger.dataDir, run),
    allow: member.local.allow ?? [],
    watchdog: watchdogFor(shop, work),
  };
  const record: Attempt["record"] = (move) => {
    session = move.session ?? session;
    return work.record(move);
  };
  const ticket = joinQueue(shop, member.local.agent, run);
  try {
    const turnedAway = await awaitPlace(shop, work, ticket);
    if (turnedAway) return turnedAway;
    transcript.write({ kind: "text", by: "person", text: sequel ?? (session ? GO_ON : brief) });
    for (let tries = 1; ; tries++) {
      const prompt = (resumed: boolean) => promptOf(work, resumed, tries > 1);
      const { retry, ...ending } = await attempt(shop, { ...shared, session, record, prompt });
      if (!retry || tries > retries) return ending;
      transcript.notice(`Retry ${tries} of ${retries}: ${ending.reason}.`);
      shop.say(`${run}: ${ending.reason}. Retry ${tries} of ${retries}.`);
    }
  } finally {
    ticket.leave();
  }
}
