// Carries a workflow on to its next gate, or its end.
import { existsSync } from "node:fs";
import { ForemanError } from "../errors.ts";
import { type LocalRun, isCleaned, isLocalRun } from "../folds/runs.ts";
import { hasPassed, isMoving, phaseOf } from "../folds/workflows.ts";
import { cleanRun } from "../workers/clean.ts";
import { askGit, isAncestor } from "../workers/git.ts";
import type { Shop } from "../workers/shop.ts";
import { type Flow, readFlow } from "./flow.ts";
import { carryPhase } from "./phase.ts";
import { carryTasks } from "./task-phase.ts";

/** Takes away the worktrees of what has passed. One with work that never reached the branch stays, for a person. */
async function tidy(flow: Flow): Promise<void> {
  const { shop, state, charter, runs } = flow;
  const over = new Set(state.attempts.filter(({ phase }) => hasPassed(state, phase)).map(({ run }) => run));
  const isLeft = (each: LocalRun) => over.has(each.run) && (!isCleaned(each) || existsSync(each.local.worktree));
  for (const { run } of runs.filter(isLocalRun).filter(isLeft)) {
    await cleanRun(shop, run, { force: false }).catch((error: unknown) => {
      if (!(error instanceof ForemanError)) throw error;
    });
  }
  const { repo = "", into } = charter.origin ?? {};
  const isMerged = into && phaseOf(state) === undefined && charter.phases.at(-1)?.merge;
  if (isMerged && (await isAncestor(repo, `refs/heads/${charter.branch}`, `refs/heads/${into}`)))
    await askGit(repo, "branch", "-D", charter.branch);
}

/** Its caller holds the workflow's lock. */
export async function drive(shop: Shop, id: string): Promise<void> {
  for (let flow = await readFlow(shop, id); ; flow = await readFlow(shop, id)) {
    await tidy(flow);
    const phase = flow.charter.phases.find(({ name }) => name === phaseOf(flow.state));
    if (!phase || !isMoving(flow.state)) return;
    const gate = flow.state.gates.at(-1);
    const isApproved = gate?.phase === phase.name && gate.kind === "approval" && gate.decided?.decision === "approve";
    shop.say(isApproved ? `The phase ${phase.name} is approved.` : `${id} is at the phase ${phase.name}.`);
    await (phase.tasks === undefined ? carryPhase : carryTasks)(flow, phase);
  }
}
