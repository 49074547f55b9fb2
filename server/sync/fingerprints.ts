// What ties an apply to the plan that was reviewed.
import { join } from "node:path";
import { refuse } from "../errors.ts";
import { sha256 } from "../files/names.ts";
import { readWritten } from "../files/problems.ts";
import type { Crew } from "../model/crew.ts";
import type { Agent } from "../model/observation.ts";
import { filesOf } from "../workspace/git.ts";
import type { Plan } from "./plan.ts";

export interface Fingerprints {
  files: string;
  account: string;
  changes: string;
}

const digest = (value: unknown) => sha256(JSON.stringify(value));
const byId = (a: Agent, b: Agent) => Number(a.id > b.id) - Number(a.id < b.id);

/** The order in which the account lists things is no part of it. */
export function fingerprintsOf(root: string, crews: Crew[], roster: Agent[], plan: Plan): Fingerprints {
  return {
    files: digest(filesOf(crews).map((file) => [file, sha256(readWritten(join(root, file)))])),
    account: digest(roster.map((agent) => ({ ...agent, members: agent.members.toSorted() })).toSorted(byId)),
    changes: digest([plan.changes, plan.adoptions]),
  };
}

/** Refuses to go on unless `now` is exactly what was reviewed. */
export function assertUnmoved(reviewed: Fingerprints, now: Fingerprints): void {
  const moved = [
    ...(reviewed.files === now.files ? [] : ["The crew files have changed since the plan was made."]),
    ...(reviewed.account === now.account ? [] : ["The account has changed since the plan was made."]),
  ];
  if (moved.length === 0 && reviewed.changes !== now.changes)
    moved.push("It would now make other changes: the bindings have changed, or the plan was edited.");
  if (moved.length > 0)
    throw refuse("the plan is stale", moved, "Nothing was changed. Make a new plan, and review it.");
}
