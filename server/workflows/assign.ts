// Gives what is left of a workflow, or one phase or task of it, to another bot.
import { refuse } from "../errors.ts";
import { suggest } from "../files/problems.ts";
import { isLocalRun } from "../folds/runs.ts";
import { type WorkflowEntry, hasPassed, isSkipped, phaseOf } from "../folds/workflows.ts";
import { nameKey } from "../model/crew.ts";
import { vendorsIn } from "../workers/checker.ts";
import { localMember } from "../workspace/site.ts";
import { assertUnfinished } from "./decide.ts";
import { type Flow, assigned } from "./flow.ts";
import { assertStaffed, spelled } from "./staffing.ts";
import { assertOnAccount } from "./start.ts";
import { groupsOf } from "./task-phase.ts";

export interface Assignment {
  bot: string;
  phase?: string;
  task?: string;
  by?: string;
}

function pick(kind: string, typed: string, names: string[]): string {
  const name = names.find((each) => nameKey(each) === nameKey(typed));
  if (name !== undefined) return name;
  throw refuse(
    `no ${kind} "${typed}" is left to do`,
    [],
    suggest(typed, names, `These are: ${names.join(", ") || "none"}.`),
  );
}

async function taskNamed(flow: Flow, typed: string): Promise<string> {
  const phase = flow.charter.phases.find(({ name, tasks }) => tasks !== undefined && name === phaseOf(flow.state));
  const ids = phase ? (await groupsOf(flow, phase)).groups.flat().map(({ id }) => id) : [];
  return pick(
    "task",
    typed,
    ids.filter((id) => ![hasPassed, isSkipped].some((is) => is(flow.state, phase?.name ?? "", id))),
  );
}

export async function assignedEntry(
  flow: Flow,
  wish: Assignment,
): Promise<WorkflowEntry & { type: "workflow-assigned" }> {
  const { shop, state, charter } = flow;
  assertUnfinished(flow);
  const left = charter.phases.filter(({ name }) => !hasPassed(state, name));
  const task = wish.task === undefined ? undefined : await taskNamed(flow, wish.task);
  const named =
    wish.phase === undefined
      ? undefined
      : pick(
          "phase",
          wish.phase,
          left.map(({ name }) => name),
        );
  const entry = {
    type: "workflow-assigned",
    workflow: state.workflow,
    name: spelled(shop, wish.bot),
    phase: task ? phaseOf(state) : named,
    task,
    by: wish.by,
  } as const;
  if (!charter.origin && localMember(shop, entry.name))
    throw refuse(`${state.workflow} has no repository for a local member to work on`);
  const phases = left.map((phase) => assigned([...state.assignments, entry], phase, task));
  assertStaffed(shop, phases, flow.runs.filter(isLocalRun).flatMap(vendorsIn));
  await assertOnAccount(shop, phases);
  return entry;
}
