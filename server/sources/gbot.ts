import pLimit from "p-limit";
import { NoAnswer } from "../account/failure.ts";
import type { GbotProgram } from "../account/locate.ts";
import { type AccountReader, openReader } from "../account/read.ts";
import { ForemanError, explain } from "../errors.ts";
import type { Event } from "../model/event.ts";
import type { Agent } from "../model/observation.ts";
import { MINUTE, SECOND } from "../model/time.ts";
import type { Held, Reader, Reading } from "./reader.ts";

const CONCURRENCY = 16;
const ACTIVE_INTERVAL = MINUTE;
const QUIET_INTERVAL = 5 * MINUTE;
/** Longer than the default stall and handoff thresholds, so that neither fires on a thread last read minutes ago. */
const ACTIVE_FOR = 35 * MINUTE;
/** Polls come about once a minute: better a little early than a whole minute late. */
const SLACK = 20 * SECOND;

function isActive(events: Event[], now: number): boolean {
  const recent = events.slice(-10);
  return recent.some((event) => event.status === "open" || now - (event.changedAt ?? event.at ?? 0) < ACTIVE_FOR);
}

const hasGroups = (roster: Agent[] | null) => roster?.some((agent) => agent.kind === "group") ?? false;

/** Reads the account through gbot, and each thread no more often than it needs. A read may wake the computer. */
export function gbotReader(locate: () => GbotProgram, { fixture = false } = {}): Reader {
  const attempts = new Map<string, { at: number; failures: number }>();
  let account: AccountReader | undefined;
  let rosterReadAt = -Infinity;

  const elapsed = (since: number, interval: number) => Math.abs(Date.now() - since) >= interval - SLACK;

  function isDue(id: string, held: Held): boolean {
    const last = attempts.get(id);
    if (!last) return true;
    if (last.failures) return elapsed(last.at, Math.min(QUIET_INTERVAL, ACTIVE_INTERVAL * 2 ** (last.failures - 1)));
    const events = held.thread(id)?.events;
    return !events || elapsed(last.at, isActive(events, Date.now()) ? ACTIVE_INTERVAL : QUIET_INTERVAL);
  }

  async function readThreads(from: AccountReader, ids: string[]): Promise<Reading["threads"]> {
    const threads: Reading["threads"] = new Map();
    const unanswered: NoAnswer[] = [];
    const failed = (error: unknown) => {
      if (error instanceof NoAnswer) unanswered.push(error);
      return explain(error);
    };
    await pLimit(CONCURRENCY).map(ids, async (id) => {
      const at = Date.now();
      // When the first to end is a deadline, the host is down: the rest would only wait out their deadlines.
      const isDown = threads.size > 0 && unanswered.length === threads.size;
      const result = isDown ? failed(unanswered[0]) : await from.thread(id).catch(failed);
      threads.set(id, result);
      attempts.set(id, { at, failures: "error" in result ? (attempts.get(id)?.failures ?? 0) + 1 : 0 });
    });
    return threads;
  }

  async function read(held: Held): Promise<Reading> {
    account ??= await openReader(locate());
    const startedAt = Date.now();
    let roster = await account.roster();
    // An empty reply from the host also prints as "no groups".
    if (hasGroups(held.roster) && !hasGroups(roster)) roster = await account.roster();
    const due = roster.map((agent) => agent.id).filter((id) => isDue(id, held));
    const wereReadable = due.filter((id) => held.thread(id) && !attempts.get(id)?.failures);
    const threads = await readThreads(account, due);
    const [first] = threads.values();
    if (wereReadable.length > 1 && first && "error" in first && [...threads.values()].every((t) => "error" in t)) {
      throw new ForemanError(`no thread could be read: ${first.error}`, first.fix);
    }
    rosterReadAt = roster.some((agent) => agent.kind === "bot") ? startedAt : -Infinity;
    return { roster, threads, fixture };
  }

  return {
    kind: "gbot",
    key: "gbot",
    fixture,
    folders: [],
    async read(held, afresh) {
      if (afresh) {
        // The cure may be another gbot, and any thread may have moved meanwhile.
        account = undefined;
        attempts.clear();
      }
      const hasWork = afresh || elapsed(rosterReadAt, QUIET_INTERVAL) || held.roster?.some(({ id }) => isDue(id, held));
      return hasWork ? read(held) : undefined;
    },
  };
}
