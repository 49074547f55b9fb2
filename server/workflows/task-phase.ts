// A phase that works through a list. Each task is a pinned spec entry and a run, and those of a group go side by side.
import { ForemanError } from "../errors.ts";
import { isLocalRun } from "../folds/runs.ts";
import { type WorkflowEntry, hasPassed, isSkipped } from "../folds/workflows.ts";
import { add, pass, supersede } from "../spec/change.ts";
import { type SpecView, entryIn } from "../spec/list.ts";
import { readList } from "../spec/store.ts";
import { clip, plain } from "../text/plain.ts";
import { askGit } from "../workers/git.ts";
import { Conflict } from "../workers/landing.ts";
import { type Halt, blocked, seeThrough } from "./attempts.ts";
import { type CharterPhase, filled } from "./charter.ts";
import { type Flow, type Setback, type Unit, isSetback, reread, runOf, write } from "./flow.ts";
import { haltEntry } from "./gates.ts";
import { branchOf, commandOf } from "./local-work.ts";
import { addToBranch, pullRequestFor } from "./phase.ts";
import { type Task, parseTasks } from "./tasks.ts";

const MAX_TEXT = 3900;
const MAX_STEPS = 100;

type Pinned = NonNullable<Unit["task"]>;

/** The list as it stood when the phase began. */
export async function groupsOf(
  flow: Flow,
  phase: CharterPhase,
): Promise<{ groups: Task[][]; path: string; isApproved: boolean }> {
  const path = filled(phase.tasks ?? "", flow.charter);
  const { repo, tip } = await branchOf(flow);
  const own = new Set(flow.state.attempts.filter((attempt) => attempt.phase === phase.name).map(({ run }) => run));
  const commit = flow.runs.find(({ run }) => own.has(run))?.local?.base ?? tip;
  const text = await askGit(repo, "cat-file", "blob", `${commit}:./${path}`);
  if (text === undefined) throw new ForemanError(`${flow.charter.branch} has no ${path}`, "Commit it there.");
  const gate = flow.state.gates.findLast(
    ({ artifact, decided }) => artifact === path && decided?.decision === "approve",
  );
  const isApproved = gate !== undefined && text === (await askGit(repo, "cat-file", "blob", `${gate.head}:./${path}`));
  return { groups: parseTasks(text), path, isApproved };
}

function currentOf(list: SpecView[], entry: SpecView): SpecView {
  return entry.supersededBy ? currentOf(list, entryIn(list, entry.supersededBy)) : entry;
}

/** An entry is known again by how its description begins, so each is added once. */
async function pinned(flow: Flow, phase: CharterPhase): Promise<Pinned[][]> {
  const { shop, state } = flow;
  const { groups, path, isApproved } = await groupsOf(flow, phase);
  const { repo, tip } = await branchOf(flow);
  const verify = await commandOf(flow, phase, repo, tip);
  const list = await readList(shop.workspace);
  const fit = (text: string) => clip(plain(text), MAX_TEXT);
  const leadOf = (task: string) => `${state.workflow} ${phase.name} ${task}: `;
  const isOfSkipped = (id: number) =>
    state.skipped.some(({ task }) => list.find((entry) => entry.id === id)?.description.startsWith(leadOf(task)));
  const all: Pinned[][] = [];
  const left = groups.map((group) => group.filter(({ id }) => !isSkipped(state, phase.name, id)));
  for (const group of left.filter(({ length }) => length > 0)) {
    const requires = all.at(-1)?.map(({ spec }) => spec.id) ?? [];
    const tasks: Pinned[] = [];
    for (const task of group) {
      const lead = leadOf(task.id);
      const known = list.find(({ description }) => description.startsWith(lead));
      const steps = [task.text, ...task.details].slice(0, MAX_STEPS).map(fit);
      // Two workers that both ticked their box would be in conflict.
      const asked = { description: lead + fit(task.text), category: "task", steps, requires, forbid: [path], verify };
      let spec = known ? currentOf(list, known) : await add(shop.workspace, asked);
      // It could never pass while it required the entry of a task that was skipped.
      if (spec.requires.some(isOfSkipped)) spec = await supersede(shop.workspace, spec.id, { requires });
      tasks.push({ ...task, isApproved, spec });
    }
    all.push(tasks);
  }
  return all;
}

async function carryTask(start: Flow, phase: CharterPhase, task: Pinned): Promise<Halt | undefined> {
  const outcome = await seeThrough(
    start,
    { phase, task },
    async (flow, result, run): Promise<Setback | { run: string }> => {
      if ("reply" in result) return { reason: "a hosted bot cannot take a task that changes files" };
      try {
        await addToBranch(flow, result);
      } catch (error) {
        if (error instanceof Conflict)
          return { reason: `it is in conflict with another task, in ${error.files.join(", ")}`, redo: "afresh" };
        throw error;
      }
      await pass(flow.shop.workspace, task.spec.id, flow.shop.foreman);
      await write(flow, {
        type: "workflow-passed",
        workflow: flow.state.workflow,
        phase: phase.name,
        task: task.id,
        run,
      });
      return { run };
    },
  );
  return isSetback(outcome) ? outcome : undefined;
}

async function advance(flow: Flow, phase: CharterPhase): Promise<WorkflowEntry> {
  for (const group of await pinned(flow, phase)) {
    const open = group.filter(({ id }) => !hasPassed(flow.state, phase.name, id));
    const halts = (await Promise.all(open.map((task) => carryTask(flow, phase, task)))).filter(
      (halt) => halt !== undefined,
    );
    if (halts.length > 0) return haltEntry(await reread(flow), phase, halts);
  }
  const now = await reread(flow);
  const run = runOf(now, now.state.passed.at(-1)?.run);
  const url = phase.pull_request && run && isLocalRun(run) ? await pullRequestFor(now, { run }) : undefined;
  return { type: "workflow-passed", workflow: now.state.workflow, phase: phase.name, url };
}

export async function carryTasks(flow: Flow, phase: CharterPhase): Promise<void> {
  const halt = (failure: unknown) => haltEntry(flow, phase, [blocked(failure)]);
  await write(flow, await advance(flow, phase).catch(halt));
}
