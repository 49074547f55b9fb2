// Goes through a plan one change at a time, and decides when going on is no longer safe.
import type { Outcome } from "../model/write.ts";
import { type Carried, type Tools, carryOut } from "./carry-out.ts";
import { type Change, type Plan, idsByName } from "./plan.ts";

export interface Result extends Pick<Change, "action" | "kind" | "name" | "makesWayFor">, Omit<Carried, "state"> {
  status: Outcome["state"] | "skipped";
}

/** Called as a change begins, and again with its result. */
export type Progress = (change: Change, index: number, result?: Result) => void;

/** After this many failures in a row, the host is the likely cause. */
const GIVE_UP_AFTER = 3;

function reasonToSkip(
  { action, name, members }: Change,
  results: Result[],
  ids: Map<string, string>,
): string | undefined {
  const tried = results.filter(({ status }) => status !== "skipped");
  if (tried.some(({ status }) => status === "uncertain")) return "an earlier change is uncertain";
  const failures = tried.length - 1 - tried.findLastIndex(({ status }) => status === "done");
  if (failures >= GIVE_UP_AFTER) return `${failures} changes in a row failed`;
  const absent = members?.all.find((member) => !ids.has(member));
  if (absent) return `its member ${absent} was not created`;
  const blocker = members && results.find(({ makesWayFor, status }) => makesWayFor === name && status !== "done");
  if (blocker) return `the group ${blocker.name} still has those members`;
  const allLanded = results.every(({ status }) => status === "done");
  return action === "delete" && !allLanded ? "nothing is deleted after a change that did not land" : undefined;
}

export async function execute(plan: Plan, tools: Tools, progress: Progress): Promise<Result[]> {
  const ids = idsByName(plan.matches);
  const results: Result[] = [];

  async function attempt(change: Change): Promise<Result> {
    const { action, kind, name, makesWayFor } = change;
    const skip = reasonToSkip(change, results, ids);
    if (skip) return { action, kind, name, id: change.id, makesWayFor, status: "skipped", reason: skip };
    const members = change.members?.all.flatMap((member) => ids.get(member) ?? []);
    const { state, id = change.id, ...rest } = await carryOut(change, members, tools);
    if (kind === "bot" && action === "create" && id) ids.set(name, id);
    return { action, kind, name, id, makesWayFor, status: state, ...rest };
  }

  for (const [index, change] of plan.changes.entries()) {
    progress(change, index);
    const result = await attempt(change);
    results.push(result);
    progress(change, index, result);
  }
  return results;
}
