// Joins a commit with a branch, and moves the branch. The user's checkout is only ever fast-forwarded.
import { join } from "node:path";
import { ForemanError, refuse } from "../errors.ts";
import { withLock } from "../files/lock.ts";
import { sha256 } from "../files/names.ts";
import type { LocalRun } from "../folds/runs.ts";
import { journalled } from "../ledger/journal.ts";
import { DAY } from "../model/time.ts";
import { commonDirOf, git, identityIn, isAncestor, namesIn, tipOf, tryGit } from "./git.ts";
import { type Shop, hostDir, stepEntry } from "./shop.ts";
import { inCheckout, subjectOf } from "./worktree.ts";

/** Merges into one branch go one after another, so that none is checked against a base that another is moving. */
export const inTurn = async <T>(repo: string, into: string, work: () => Promise<T>): Promise<T> =>
  withLock(
    join(hostDir("locks"), `merge-${sha256(`${await commonDirOf(repo)}\0${into}`).slice(0, 16)}`),
    { waitMs: DAY, holder: "another merge" },
    work,
  );

export const catchUp = ({ foreman }: Shop, { run, local }: LocalRun, into: string): string =>
  `Nothing was merged. In ${local.worktree}, run \`git merge ${into}\` and mend what is wrong; then \`${foreman} verify ${run}\`.`;

export class Conflict extends ForemanError {
  readonly files: string[];

  constructor({ message, fix, exitCode }: ForemanError, files: string[]) {
    super(message, fix, { exitCode });
    this.files = files;
  }
}

/** The commit that holds both `tip` and `head`. It is made aside, so a conflict leaves nothing half done. */
export async function joined(shop: Shop, run: LocalRun, into: string, tip: string, head: string): Promise<string> {
  const { repo } = run.local;
  if (await isAncestor(repo, tip, head)) return head;
  return inCheckout(run.local, tip, async (dir) => {
    const message = `Merge ${run.run}: ${subjectOf(run)}`;
    const merge = await tryGit(dir, [
      ...(await identityIn(repo)),
      "merge",
      "--no-ff",
      "--no-verify",
      "--no-verify-signatures",
      "-m",
      message,
      head,
    ]);
    if (merge.ok) return git(dir, "rev-parse", "HEAD");
    const conflicts = namesIn(await git(dir, "diff", "--name-only", "--diff-filter=U", "-z"));
    if (conflicts.length > 0)
      throw new Conflict(
        refuse(`${run.run} is in conflict with ${into}`, conflicts.slice(0, 20), catchUp(shop, run, into)),
        conflicts,
      );
    throw refuse(`${run.run} cannot be merged into ${into}: ${merge.error}`, [], catchUp(shop, run, into));
  });
}

async function checkoutOn(repo: string, branch: string): Promise<string | undefined> {
  const trees = (await git(repo, "worktree", "list", "--porcelain")).split(/\n\n/).map((record) => record.split("\n"));
  return trees.find((lines) => lines.includes(`branch refs/heads/${branch}`))?.[0]?.slice("worktree ".length);
}

/** git itself refuses whatever would touch uncommitted work, an ignored file or a rebase under way. */
async function advance(repo: string, into: string, commit: string): Promise<void> {
  const checkout = await checkoutOn(repo, into);
  const { ok, error } = checkout
    ? await tryGit(checkout, [
        "merge",
        "--ff-only",
        "--no-squash",
        "--no-autostash",
        "--no-overwrite-ignore",
        "--no-verify-signatures",
        "--quiet",
        commit,
      ])
    : await tryGit(repo, [
        "fetch",
        "--quiet",
        "--no-write-fetch-head",
        "--no-recurse-submodules",
        ".",
        `${commit}:refs/heads/${into}`,
      ]);
  if (!ok)
    throw refuse(
      `${into} could not be moved${checkout ? ` in ${checkout}` : ""}`,
      [error],
      "Nothing was merged, and no uncommitted work was touched. Commit or stash what is in the way, then merge again.",
    );
}

/** Safe to repeat: a branch that holds `commit` already is left where it is. */
export async function land(shop: Shop, run: LocalRun, into: string, head: string, commit = head): Promise<void> {
  const { repo } = run.local;
  const effect = { action: "merge", kind: "branch", name: into, id: run.run, detail: { repo, into, commit } };
  await journalled(shop.ledger, effect, async () => {
    if (!(await isAncestor(repo, commit, (await tipOf(repo, into)) ?? ""))) await advance(repo, into, commit);
  });
  await shop.ledger.append(
    stepEntry(run.run, { state: "merged", head, reason: `into ${into} at ${commit.slice(0, 12)}` }),
  );
}
