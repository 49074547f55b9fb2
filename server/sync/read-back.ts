// What became of a write is what the account shows afterwards, whatever gbot said.
import { setTimeout as sleep } from "node:timers/promises";
import type { AccountReader } from "../account/read.ts";
import { timeoutSeconds } from "../account/timeout.ts";
import { explain } from "../errors.ts";
import type { Agent } from "../model/observation.ts";
import { SECOND } from "../model/time.ts";
import type { Outcome, Reply, Write } from "../model/write.ts";
import { isUnlisted, sight } from "./landed.ts";
import { freshRoster, only } from "./roster.ts";

export interface Patience {
  /** The pause before each look. */
  pauses?: number[];
  /** How long to go on looking for a create that got no answer. */
  lateMs?: number;
}

const PAUSES = [0, 400, 1200];

/** A list that lacks what it should hold proves nothing, least of all that a delete worked. */
function doubtAbout(seen: Agent[], before: Agent[], write: Write, reply: Reply): string | undefined {
  const deleted = write.action === "delete" ? write.id : undefined;
  const ids = new Set(seen.map(({ id }) => id));
  const expected = only(before, "bot").filter(({ id }) => id !== deleted);
  const lost = expected.filter(({ id }) => !ids.has(id));
  if (lost.length * 2 > expected.length) return "the roster came back without most of its bots";
  // An empty list, even twice over, is also how a host in trouble answers.
  const unsound = reply.error ?? (reply.id === undefined ? "a reply that named nothing" : undefined);
  const isEmpty = only(seen, write.kind).length === 0;
  return deleted && isEmpty && unsound ? `the list came back empty, after ${unsound}` : undefined;
}

function outcomeOf(write: Write, reply: Reply, roster: Agent[]): Outcome {
  const sighting = sight(write, roster, { id: reply.id, succeeded: reply.error === undefined });
  if (sighting.landed) return { state: "done", id: sighting.id };
  if (isUnlisted(write, roster, reply.id)) {
    const reason = "the host accepted it, but does not list it. It was ignored, or the list lags";
    return { state: "uncertain", id: reply.id, reason };
  }
  const error = sighting.unseen ? `${sighting.reason}. ${reply.error}` : reply.error;
  const reason = error ?? `the write was ignored: gbot reported no error, but ${sighting.reason}`;
  return { state: reply.timedOut ? "uncertain" : "failed", reason };
}

/** Follows the account through an apply. */
export class ReadBack {
  /** As it was last seen and believed. */
  roster: Agent[];
  readonly #account: AccountReader;
  readonly #pauses: number[];
  readonly #lateMs: number;

  constructor(
    account: AccountReader,
    roster: Agent[],
    { pauses = PAUSES, lateMs = timeoutSeconds() * SECOND }: Patience,
  ) {
    this.roster = roster;
    this.#account = account;
    this.#pauses = pauses;
    this.#lateMs = lateMs;
  }

  /** A create that lands after it was given up is made twice, so one that got no answer is looked for longer. */
  *#pausesAfter(write: Write, reply: Reply): Generator<number> {
    const until = write.action === "create" && reply.timedOut ? performance.now() + this.#lateMs : 0;
    yield* this.#pauses;
    while (performance.now() < until) yield Math.max(...this.#pauses);
  }

  /** Looks until the write shows. If it never does, the last look decides. */
  async confirm(write: Write, reply: Reply): Promise<Outcome> {
    let outcome: Outcome = { state: "uncertain" };
    for (const pause of this.#pausesAfter(write, reply)) {
      if (pause > 0) await sleep(pause);
      outcome = await this.#look(write, reply);
      if (outcome.state === "done") break;
    }
    return outcome;
  }

  async #look(write: Write, reply: Reply): Promise<Outcome> {
    const unread = (why: string): Outcome => ({
      state: "uncertain",
      id: reply.id,
      reason: `it could not be read back: ${why}`,
    });
    const seen = await freshRoster(this.#account, this.roster).catch(explain);
    if ("error" in seen) return unread(seen.error);
    const doubt = doubtAbout(seen, this.roster, write, reply);
    if (doubt) return unread(doubt);
    this.roster = seen;
    return outcomeOf(write, reply, seen);
  }
}
