// A check sees a run's diff, but a merge or a push brings its commits.
import { refuse } from "../errors.ts";
import type { Diff, LocalRun } from "../folds/runs.ts";
import { git, identityIn, isAncestor } from "./git.ts";
import { secretFilesIn } from "./repository.ts";
import type { Shop } from "./shop.ts";
import { subjectOf } from "./worktree.ts";

/** Refuses a merge into `tip` that would bring more than the diff, or nothing of it. */
export async function assertBringsDiff({ run, local }: LocalRun, into: string, tip: string, diff: Diff): Promise<void> {
  const base = diff.base.slice(0, 12);
  if (!(await isAncestor(local.repo, diff.base, tip)))
    throw refuse(
      `${run} started from ${base}, which ${into} lacks, so it would bring commits that no checker saw`,
      [],
      `Nothing was merged. Merge ${base} yourself first, or switch to a branch that holds it.`,
    );
  if (diff.head !== diff.base && (await isAncestor(local.repo, diff.head, diff.base)))
    throw refuse(
      `the branch of ${run} was moved back behind ${base}, and a merge cannot take commits away`,
      [],
      `Nothing was merged. In ${local.worktree}, run \`git reset --soft ${base}\`; then merge again.`,
    );
}

/** A secret file that a rework took out is still in the commit before it. Then the run's branch becomes one commit. */
export async function withoutPastSecrets<T extends Diff>(shop: Shop, run: LocalRun, diff: T): Promise<T> {
  const { repo, branch } = run.local;
  const { base, head, tree } = diff;
  for (const commit of (await git(repo, "rev-list", `${base}..${head}`)).split("\n").slice(1)) {
    const [file] = await secretFilesIn(shop, repo, commit);
    if (file === undefined) continue;
    const one = await git(repo, ...(await identityIn(repo)), "commit-tree", tree, "-p", base, "-m", subjectOf(run));
    await git(repo, "update-ref", `refs/heads/${branch}`, one);
    shop.say(`An earlier commit of ${run.run} held ${file}, so its work goes on as one commit.`);
    return { ...diff, head: one };
  }
  return diff;
}
