// What a run changed: just what merging it would bring.
import { OWNER_ONLY } from "../files/private.ts";
import { MIB } from "../files/text.ts";
import { writeWhole } from "../files/whole.ts";
import { patchFile } from "../folds/run-files.ts";
import type { Diff, LocalRun, Place } from "../folds/runs.ts";
import { maskSecrets } from "../text/secrets.ts";
import { askGit, branchAt, git, isAncestor, namesIn, tryGit } from "./git.ts";
import { commitWork } from "./worktree.ts";

const MAX_PATCH = 4 * MIB;

export interface Change extends Diff {
  files: string[];
  /** Masked, and cut at its limit. */
  patch: string;
  isCut: boolean;
}

/** Plumbing, so that no setting of the user's changes its form, and a moved file counts at both its paths. */
export async function changeBetween(repo: string, base: string, head: string): Promise<Change> {
  const [tree, names, patch] = await Promise.all([
    git(repo, "rev-parse", `${head}^{tree}`),
    git(repo, "diff-tree", "-r", "-z", "--name-only", "--no-renames", base, head),
    tryGit(repo, ["diff-tree", "-r", "-p", "-M", base, head], { most: MAX_PATCH }),
  ]);
  const text = patch.isCut
    ? `${patch.output.slice(0, patch.output.lastIndexOf("\n"))}\n[cut at ${MAX_PATCH / MIB} MiB]`
    : patch.output;
  return { base, head, tree, files: namesIn(names), patch: maskSecrets(text), isCut: patch.isCut };
}

/** Where `head` parts from the branch that is to take it. */
async function forkOf({ repo, into, base }: Place, head: string): Promise<string> {
  const target = into ?? (await branchAt(repo));
  const shared = target === undefined ? undefined : await askGit(repo, "merge-base", `refs/heads/${target}`, head);
  // Once its target holds all of it, they share its head, and there would be nothing left to show.
  if (shared === undefined || shared === head) return base;
  return into !== undefined || (await isAncestor(repo, base, shared)) ? shared : base;
}

/** Commits the worktree as it stands, and keeps its diff as evidence. */
export async function takeChange(dataDir: string, run: LocalRun): Promise<Change> {
  const head = await commitWork(run);
  const change = await changeBetween(run.local.repo, await forkOf(run.local, head), head);
  writeWhole(patchFile(dataDir, run.run), change.patch && `${change.patch}\n`, { mode: OWNER_ONLY });
  return change;
}
