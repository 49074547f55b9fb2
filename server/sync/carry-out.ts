// The writes that one change takes.
import { explain } from "../errors.ts";
import type { Agent } from "../model/observation.ts";
import type { Outcome, Write } from "../model/write.ts";
import { type Field, differences, hasName, profileOf } from "./difference.ts";
import type { Keepsake } from "./keepsake.ts";
import type { Change } from "./plan.ts";
import { AWAITING } from "./settle.ts";

export interface Carried extends Outcome, Partial<Keepsake> {
  /** The host accepted this create, and no plan is made until it shows or the wait ends. */
  awaited?: true;
}

export interface Tools {
  /** The account as it was last seen. */
  roster(): Agent[];
  /** Journals a write, sends it and reads it back. */
  send(write: Write): Promise<Outcome>;
  /** Saves what is about to be deleted. */
  save(agent: Agent): Promise<Keepsake>;
}

const isFlag = (field: Field) => field === "notify" || field === "hidden";

const liveOf = (tools: Tools, id: string | undefined) => tools.roster().find((agent) => agent.id === id);

const twinsOf = ({ kind, name }: Change, tools: Tools) =>
  tools.roster().flatMap((agent) => (agent.kind === kind && hasName(agent, name) ? agent.id : []));

async function create(write: Write, tools: Tools): Promise<Carried> {
  const outcome = await tools.send(write);
  const accepted = outcome.state === "uncertain" && outcome.id !== undefined;
  return accepted ? { ...outcome, awaited: true, reason: `${outcome.reason}. ${AWAITING}` } : outcome;
}

/** `bots create` takes neither notify nor hidden, so they follow as an update, with whatever else did not stick. */
async function createBot(change: Change, tools: Tools): Promise<Carried> {
  const { name } = change;
  const profile = profileOf(change.fields.filter(({ field }) => !isFlag(field)));
  const created = await create({ action: "create", kind: "bot", name, profile, twins: twinsOf(change, tools) }, tools);
  const live = created.state === "done" && liveOf(tools, created.id);
  if (!live) return created;

  const left = differences(name, profile, live);
  // A flag that the account does not list is sent all the same: this is the only time that it will be.
  const flags = change.fields.filter(({ field, to }) => isFlag(field) && to !== live.profile[field]);
  if (left.length + flags.length === 0) return created;
  const { id } = live;
  const rest = profileOf([...left, ...flags]);
  const { state, reason } = await tools.send({ action: "update", kind: "bot", name, id, profile: rest });
  return { state, id, reason: reason && `it was created, but not as declared: ${reason}` };
}

async function update({ kind, name, fields }: Change, id: string, members: string[] | undefined, tools: Tools) {
  const updated: Outcome =
    fields.length > 0
      ? await tools.send({ action: "update", kind, name, id, profile: profileOf(fields) })
      : { state: "done" };
  if (!members || updated.state !== "done") return updated;
  return tools.send({ action: "set-members", kind: "group", name, id, members });
}

async function remove({ kind, name }: Change, live: Agent, tools: Tools): Promise<Carried> {
  let keepsake: Keepsake;
  try {
    keepsake = await tools.save(live);
  } catch (failure) {
    const { error, fix } = explain(failure);
    return { state: "failed", reason: `it could not be saved first: ${error}. ${fix}` };
  }
  return { ...(await tools.send({ action: "delete", kind, name, id: live.id })), ...keepsake };
}

/** `members` are the ids that a group is to have, if they change. */
export async function carryOut(change: Change, members: string[] | undefined, tools: Tools): Promise<Carried> {
  const { action, kind, name } = change;
  if (action === "create") {
    if (kind === "bot") return createBot(change, tools);
    return create({ action, kind, name, members: members ?? [], twins: twinsOf(change, tools) }, tools);
  }
  const live = liveOf(tools, change.id);
  // Given an id that is gone, gbot would go on to match it against names and titles.
  if (!live) return { state: "failed", reason: "it is no longer on the account" };
  return action === "update" ? update(change, live.id, members, tools) : remove(change, live, tools);
}
