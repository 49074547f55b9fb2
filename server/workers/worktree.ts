// A run's worktree and branch, and the throwaway checkouts in which its work is checked.
import { chmodSync, existsSync, readdirSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { ForemanError, codeOf } from "../errors.ts";
import { withLock } from "../files/lock.ts";
import { sha256 } from "../files/names.ts";
import type { LocalRun, Place } from "../folds/runs.ts";
import { HOUR } from "../model/time.ts";
import { oneLine } from "../text/plain.ts";
import { askGit, branchAt, commonDirOf, git, identityIn, isAncestor, tipOf } from "./git.ts";
import { hostDir } from "./shop.ts";
import { stageAll } from "./staging.ts";

/** Two gits that add or remove worktrees of one repository at once trip over each other's half-made folders. */
const alone = async <T>(repo: string, work: () => Promise<T>) =>
  withLock(
    join(hostDir("locks"), `worktrees-${sha256(await commonDirOf(repo)).slice(0, 16)}`),
    { waitMs: HOUR, holder: "another foreman" },
    work,
  );

/** Where git keeps a worktree's index. Its `.git` file says so too, but whoever works there can rewrite that. */
const gitDirOf = async (repo: string, dir: string) => join(await commonDirOf(repo), "worktrees", basename(dir));

/** The arguments that point git at a worktree. */
export const aimedAt = async (repo: string, dir: string): Promise<string[]> => [
  `--git-dir=${await gitDirOf(repo, dir)}`,
  `--work-tree=${dir}`,
];

function makeWritable(dir: string): void {
  chmodSync(dir, 0o700);
  for (const entry of readdirSync(dir, { withFileTypes: true }))
    if (entry.isDirectory()) makeWritable(join(dir, entry.name));
}

/** Some tools leave folders that cannot be written to, as Go does with its modules. */
function remove(dir: string): void {
  const all = { recursive: true, force: true, maxRetries: 3 };
  try {
    rmSync(dir, all);
  } catch (error) {
    if (codeOf(error) === undefined) throw error;
    makeWritable(dir);
    rmSync(dir, all);
  }
}

async function drop(repo: string, dir: string): Promise<void> {
  for (const path of [dir, await gitDirOf(repo, dir)]) remove(path);
}

const add = (repo: string, dir: string, ...what: string[]) =>
  alone(repo, async () => {
    await drop(repo, dir);
    await git(repo, "-c", "core.sparseCheckout=false", "worktree", "add", "--quiet", dir, ...what);
  });

/** Until an agent has worked in it, a worktree may be one that a crash left half made. git writes its index last. */
const isInUse = async ({ local: { repo, worktree }, steps }: LocalRun) =>
  existsSync(worktree) &&
  (steps.some(({ state }) => state === "running") || existsSync(join(await gitDirOf(repo, worktree), "index")));

/** Takes the run's branch along to where its worktree has gone, unless that would leave commits behind. */
async function backOnBranch({ repo, worktree, branch }: Place, here: string[]): Promise<void> {
  if ((await branchAt(worktree, ...here)) === branch) return;
  const tip = await tipOf(repo, branch);
  if (tip && !(await isAncestor(repo, tip, await git(worktree, ...here, "rev-parse", "HEAD"))))
    throw new ForemanError(
      `${worktree} has left ${branch}, and lacks its commits`,
      `Finish or abort any rebase there, or run \`git switch ${branch}\`.`,
    );
  await git(worktree, ...here, "checkout", "--quiet", "-B", branch);
}

export async function ensureWorktree(run: LocalRun): Promise<void> {
  const { repo, worktree, branch, base, start = base } = run.local;
  if (await isInUse(run)) return;
  await add(repo, worktree, ...((await tipOf(repo, branch)) ? [branch] : ["--no-track", "-b", branch, start]));
}

/** Commits all that the worktree holds, on the run's branch, and gives that commit. Its agent must have ended. */
export async function commitWork(run: LocalRun): Promise<string> {
  const { repo, worktree, branch, base, start = base } = run.local;
  if (!(await isInUse(run)))
    return (await tipOf(repo, branch)) ?? run.steps.findLast(({ head }) => head)?.head ?? start;
  const gitDir = await gitDirOf(repo, worktree);
  const here = await aimedAt(repo, worktree);
  for (const lock of ["index.lock", "HEAD.lock", `../../refs/heads/${branch}.lock`])
    rmSync(join(gitDir, lock), { force: true });
  await backOnBranch(run.local, here);
  await stageAll(worktree, here);
  const isSame = (await askGit(worktree, ...here, "diff-index", "--cached", "--quiet", "HEAD", "--")) !== undefined;
  if (!isSame || existsSync(join(gitDir, "MERGE_HEAD"))) {
    const message = ["-m", subjectOf(run), "-m", `Run ${run.run} of ${run.name}.`];
    await git(worktree, ...here, ...(await identityIn(repo)), "commit", "--quiet", "--no-verify", ...message);
  }
  return git(worktree, ...here, "rev-parse", "HEAD");
}

export const subjectOf = ({ task, local }: LocalRun): string => oneLine(local.subject ?? task, 72);

const checkoutOf = ({ worktree }: Place): string => `${worktree}.check`;

/** Runs `work` in a fresh checkout of `commit`, which holds nothing that git ignores, and is gone afterwards. */
export async function inCheckout<T>(place: Place, commit: string, work: (dir: string) => Promise<T>): Promise<T> {
  const dir = checkoutOf(place);
  await add(place.repo, dir, "--detach", commit);
  try {
    return await work(dir);
  } finally {
    await alone(place.repo, () => drop(place.repo, dir));
  }
}

export async function removeWorktree(place: Place): Promise<void> {
  const { repo, worktree, branch } = place;
  if (!existsSync(repo)) return remove(worktree);
  return alone(repo, async () => {
    for (const dir of [worktree, checkoutOf(place)]) await drop(repo, dir);
    if (await tipOf(repo, branch)) await git(repo, "branch", "--quiet", "-D", branch);
  });
}
