// An attempt by a local member, up to the end of its turn. Each step looks first, so doing it again repeats nothing.
import { ForemanError, explain } from "../errors.ts";
import { localRun } from "../folds/present-runs.ts";
import { type LocalRun, isCleaned, isLocalRun, isMerged, isUnderWay, lastStep } from "../folds/runs.ts";
import type { Attempt } from "../folds/workflows.ts";
import { MINUTE } from "../model/time.ts";
import { atRest } from "../workers/check.ts";
import { vendorsIn } from "../workers/checker.ts";
import { askGit, tipOf } from "../workers/git.ts";
import { type Origin, secretFilesIn } from "../workers/repository.ts";
import { holding, stepEntry } from "../workers/shop.ts";
import { jobFor } from "../workers/start.ts";
import { type Job, conclude, supervise } from "../workers/supervise.ts";
import { commitWork, ensureWorktree } from "../workers/worktree.ts";
import { localMember } from "../workspace/site.ts";
import { orderFor } from "./briefing.ts";
import { type Flow, type Setback, type Unit, isWhole, runOf } from "./flow.ts";
import { projectChecks } from "./project.ts";

/** Where the workflow began, and the commit that its branch has reached. */
export async function branchOf({ charter: { origin, branch }, runs }: Flow): Promise<Origin & { tip: string }> {
  if (!origin) throw new ForemanError("it was started with no repository", "Assign the phase to a hosted bot.");
  if (runs.every(({ local }) => !local)) await askGit(origin.repo, "branch", "--no-track", branch, origin.base);
  const tip = await tipOf(origin.repo, branch);
  if (tip) return { ...origin, tip };
  throw new ForemanError(`its branch ${branch} is gone, or could not be made`, `Make it again in ${origin.repo}.`);
}

/** The project's checks are those that it had at the start, so no worker can choose them; unless it had none. */
export async function commandOf(
  { charter }: Flow,
  { verify }: Unit["phase"],
  repo: string,
  tip: string,
): Promise<string | undefined> {
  if (verify !== true) return verify || undefined;
  return charter.checks ?? projectChecks(repo, tip);
}

/** Where the attempt after `before` begins: at all its work, a person's edits included, unless that cannot be handed on. */
function startAfter({ shop }: Flow, before: LocalRun): Promise<{ commit: string; isAll: boolean }> {
  return atRest(shop, before.run, async (run) => {
    const { repo, branch, worktree, base, start = base } = run.local;
    const without = (why: string, commit: string) => {
      shop.say(`The next attempt goes without the latest work of ${run.run}, which stays in ${worktree}: ${why}`);
      return { commit, isAll: false };
    };
    const work = await commitWork(run).then(
      (commit) => ({ commit, isAll: true }),
      async (failure: unknown) => without(explain(failure).error, (await tipOf(repo, branch)) ?? start),
    );
    const [secret] = await secretFilesIn(shop, repo, work.commit);
    return secret === undefined ? work : without(`no agent may read ${secret}`, start);
  });
}

async function newJob(flow: Flow, unit: Unit, attempt: Attempt): Promise<Job> {
  const { shop, charter } = flow;
  const { phase } = unit;
  const member = localMember(shop, phase.bot);
  if (!member)
    throw new ForemanError(
      `no crew declares the local member ${phase.bot} now`,
      "Declare it again, or assign another.",
    );
  const { tip, ...began } = await branchOf(flow);
  const before = runOf(flow, attempt.after);
  const kept = before && isLocalRun(before) ? await startAfter(flow, before) : undefined;
  const makers = flow.runs.filter(isLocalRun).filter((run) => run === before || (isWhole(phase) && isMerged(run)));
  const verify = await commandOf(flow, phase, began.repo, tip);
  return jobFor(shop, member, {
    ...orderFor(flow, unit, kept?.isAll ? attempt : { ...attempt, after: undefined }),
    origin: isWhole(phase) ? began : { repo: began.repo, into: charter.branch, base: before?.local?.base ?? tip },
    start: kept?.commit ?? tip,
    vendors: [...new Set(makers.flatMap(vendorsIn))],
    model: phase.model,
    subject: unit.task ? undefined : phase.merge ? charter.request : `${phase.name}: ${charter.request}`,
    contract: {
      verify: unit.task ? undefined : verify,
      constraints: charter.constraints.length > 0 ? charter.constraints : undefined,
    },
  });
}

/** A run with nothing to do but hold the work so far, for the checks. */
function stand({ shop }: Flow, { run, rows = [] }: Job): Promise<void> {
  return holding(shop, run, async () => {
    await shop.ledger.append(...rows, stepEntry(run, { state: "queued" }));
    await ensureWorktree(await localRun(shop, run));
    await conclude(shop, run, { state: "finished", reason: "it holds the work so far" });
  });
}

export const deadlineOf = ({ phase }: Unit): number | undefined =>
  phase.timeout_minutes && phase.timeout_minutes * MINUTE;

export function setbackOf(run: LocalRun): Setback | undefined {
  const { state, cause, reason } = lastStep(run) ?? {};
  if (state === "merged") return undefined;
  if (isCleaned(run)) return { reason: `${run.run} was cleaned away`, redo: "afresh", kind: "stopped" };
  if (state === "finished") return undefined;
  const kind = cause === "silence" || cause === "deadline" ? "stall" : cause === "person" ? "stopped" : undefined;
  return { reason: `${run.name} did not finish: ${reason}`, redo: "its-work", kind };
}

export async function workLocally(flow: Flow, unit: Unit, attempt: Attempt): Promise<LocalRun> {
  const run = runOf(flow, attempt.run);
  const isCutShort = run && (isUnderWay(run) || lastStep(run)?.cause === "interrupt");
  if (!run || isCutShort) {
    const job = run ? { run: run.run } : await newJob(flow, unit, attempt);
    const hasTask =
      unit.phase.prompt ?? unit.task ?? attempt.note ?? run?.steps.find(({ cause }) => cause === "rework");
    await (hasTask ? supervise(flow.shop, { ...job, deadlineMs: deadlineOf(unit) }) : stand(flow, job));
  }
  return localRun(flow.shop, attempt.run);
}
