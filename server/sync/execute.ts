// Carries out a plan, one write at a time, reading each back.
import { setTimeout as sleep } from "node:timers/promises";
import type { AccountReader } from "../account/read.ts";
import { explain } from "../errors.ts";
import type { Agent } from "../model/observation.ts";
import type { Outcome, Reply, Write, Writer } from "../model/write.ts";
import { differences, hasName, profileOf } from "./difference.ts";
import { sight } from "./landed.ts";
import { type Change, type Plan, idsByName } from "./plan.ts";
import { freshRoster } from "./roster.ts";
import { isUnlisted, recordLanded } from "./settle.ts";

export interface Result extends Pick<Change, "action" | "kind" | "name" | "id"> {
  status: Outcome["state"] | "skipped";
  reason?: string;
  /** Where what was deleted is kept. */
  saved?: string;
}

export interface Tools {
  account: AccountReader;
  write: Writer;
  dataDir: string;
  /** Saves what is about to be deleted, and gives the path. */
  save(agent: Agent): string;
  progress(change: Change, index: number, result?: Result): void;
  /** The pause before each look at the account after a write. */
  looks?: number[];
}

const LOOKS = [0, 400, 1200];
/** After this many failures in a row, the host is the likely cause. */
const GIVE_UP_AFTER = 3;

/** Applies `plan`, which was made from `start`. Gives what became of each change, and the roster as last seen. */
export async function execute(
  plan: Plan,
  start: Agent[],
  tools: Tools,
): Promise<{ results: Result[]; roster: Agent[] }> {
  const ids = idsByName(plan.matches);
  let roster = start;

  /** A roster that has lost most of its bots proves nothing, least of all that a delete worked. */
  async function look(write: Write): Promise<Agent[] | string> {
    const seen = await freshRoster(tools.account, roster).catch((error: unknown) => explain(error).error);
    if (typeof seen === "string") return seen;
    const ids = new Set(seen.map(({ id }) => id));
    const expected = roster.filter(({ kind, id }) => kind === "bot" && !(write.action === "delete" && id === write.id));
    const lost = expected.filter(({ id }) => !ids.has(id)).length;
    return lost * 2 > expected.length ? "the roster came back without most of its bots" : seen;
  }

  async function confirm(write: Write, reply: Reply): Promise<Outcome> {
    let outcome: Outcome = { state: "uncertain" };
    for (const pause of tools.looks ?? LOOKS) {
      await sleep(pause);
      const seen = await look(write);
      if (typeof seen === "string") {
        outcome = { state: "uncertain", id: reply.id, reason: `it could not be read back: ${seen}` };
        continue;
      }
      roster = seen;
      const sighting = sight(write, seen, reply.id);
      if (sighting.landed) {
        recordLanded(tools.dataDir, write, sighting.id);
        return { state: "done", id: sighting.id };
      }
      outcome = isUnlisted(write, seen, reply.id)
        ? {
            state: "uncertain",
            id: reply.id,
            reason: "the host accepted it, but does not list it. It was ignored, or the list lags",
          }
        : {
            state: reply.timedOut ? "uncertain" : "failed",
            reason: reply.error ?? `the write was ignored: gbot reported no error, but ${sighting.reason}`,
          };
    }
    return outcome;
  }

  const send = (write: Write) => tools.write(write, (reply) => confirm(write, reply));
  const liveOf = (id: string | undefined) => roster.find((agent) => agent.id === id);

  async function create({ kind, name, fields }: Change, members: string[]): Promise<Outcome> {
    const twins = roster.filter((agent) => agent.kind === kind && hasName(agent, name)).map(({ id }) => id);
    if (kind === "group") return send({ action: "create", kind, name, members, twins });

    // `bots create` takes no flags of these two, so they follow as an update, with whatever else did not stick.
    const { notify, hidden, ...profile } = profileOf(fields);
    const created = await send({ action: "create", kind, name, profile, twins });
    const live = created.state === "done" ? liveOf(created.id) : undefined;
    if (!live) return created;
    ids.set(name, live.id);
    const left = differences(name, profile, live);
    const flags = Object.entries({ notify, hidden }).filter(
      ([flag, value]) => value !== undefined && value !== live.profile[flag as "notify"],
    );
    if (left.length + flags.length === 0) return created;
    const updated = await send({
      action: "update",
      kind,
      name,
      id: live.id,
      profile: { ...profileOf(left), ...Object.fromEntries(flags) },
    });
    return {
      ...updated,
      id: live.id,
      reason: updated.reason && `it was created, but not as declared: ${updated.reason}`,
    };
  }

  async function update({ kind, name, fields }: Change, id: string, members: string[] | undefined): Promise<Outcome> {
    const renamed: Outcome =
      fields.length > 0
        ? await send({ action: "update", kind, name, id, profile: profileOf(fields) })
        : { state: "done" };
    return members && renamed.state === "done"
      ? send({ action: "set-members", kind: "group", name, id, members })
      : renamed;
  }

  async function carryOut(change: Change): Promise<Omit<Result, "action" | "kind" | "name">> {
    const { action, kind, name, id } = change;
    const absent = change.members?.all.find((member) => !ids.has(member));
    if (absent) return { id, status: "skipped", reason: `its member ${absent} was not created` };
    const members = change.members?.all.flatMap((member) => ids.get(member) ?? []);
    const live = liveOf(id);
    if (action === "create") return toResult(await create(change, members ?? []));
    // Given an id that is gone, gbot would go on to match it against names and titles.
    if (!live) return { id, status: "failed", reason: "it is no longer on the account" };
    if (action === "update") return { ...toResult(await update(change, live.id, members)), id };
    const saved = tools.save(live);
    return { ...toResult(await send({ action, kind, name, id: live.id })), id, saved };
  }

  const results: Result[] = [];
  for (const [index, change] of plan.changes.entries()) {
    const { action, kind, name, id } = change;
    const reason = reasonToSkip(change, results);
    if (!reason) tools.progress(change, index);
    const result: Result = {
      action,
      kind,
      name,
      ...(reason ? { id, status: "skipped", reason } : await carryOut(change)),
    };
    results.push(result);
    tools.progress(change, index, result);
  }
  return { results, roster };
}

const toResult = ({ state, id, reason }: Outcome) => ({ id, status: state, reason });

function reasonToSkip({ action }: Change, results: Result[]): string | undefined {
  const tried = results.filter(({ status }) => status !== "skipped");
  if (tried.some(({ status }) => status === "uncertain")) return "an earlier change is uncertain";
  const failures = tried.length - 1 - tried.findLastIndex(({ status }) => status === "done");
  if (failures >= GIVE_UP_AFTER) return `${failures} changes in a row failed`;
  const allLanded = results.every(({ status }) => status === "done");
  return action === "delete" && !allLanded ? "nothing is deleted after a change that did not land" : undefined;
}
