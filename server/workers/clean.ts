// Takes a run's worktree and branch away. What lies under data/ stays.
import { existsSync } from "node:fs";
import { ForemanError, explain, refuse } from "../errors.ts";
import { type LocalRun, isCleaned, isLocalRun, isMerged, runsIn } from "../folds/runs.ts";
import { RUN_ROWS } from "../ledger/kinds.ts";
import { plural } from "../text/plural.ts";
import { atRest } from "./check.ts";
import { takeChange } from "./diff.ts";
import { branchAt, isAncestor } from "./git.ts";
import { type Shop, stepEntry } from "./shop.ts";
import { commitWork, removeWorktree } from "./worktree.ts";

export interface Cleaned {
  run: string;
  already?: boolean;
  /** The commit of unmerged work that --force let go. */
  discarded?: string;
}

/** Whether its target holds `head`, or a pull request does. */
async function isKept({ ledger }: Shop, { run, local }: LocalRun, head: string): Promise<boolean> {
  const { repo, into = await branchAt(repo) } = local;
  if (into !== undefined && (await isAncestor(repo, head, `refs/heads/${into}`))) return true;
  const handedOn = (row: Record<string, unknown>) => row.type === "pull-request" || row.state === "merged";
  return (await ledger.rows(/^(?:run-state|pull-request)$/)).some(
    (row) => row.run === run && row.head === head && handedOn(row),
  );
}

export function cleanRun(shop: Shop, id: string, { force }: { force: boolean }): Promise<Cleaned> {
  return atRest(shop, id, async (run) => {
    const { ledger, foreman } = shop;
    const hasRepo = existsSync(run.local.repo);
    const already = isCleaned(run);
    let discarded: string | undefined;
    if (!already) {
      const unread = (error: unknown) => {
        if (force && error instanceof ForemanError) return undefined;
        const { error: what, fix } = explain(error);
        throw refuse(`the work of ${run.run} cannot be committed`, [what], `${fix} Or discard it with --force.`);
      };
      const head = hasRepo ? await commitWork(run).catch(unread) : undefined;
      const kept = head !== undefined && (await isKept(shop, run, head));
      const files = head === undefined || kept ? undefined : (await takeChange(ledger.dataDir, run)).files;
      if (!kept && files?.length !== 0 && !force)
        throw refuse(
          files
            ? `${run.run} has unmerged work in ${plural(files.length, "file")}`
            : `the repository of ${run.run}, ${run.local.repo}, is gone`,
          files?.slice(0, 10),
          `${files ? `Merge it with \`${foreman} run merge ${run.run}\`` : "Put it back there"}, or discard the work with --force.`,
        );
      discarded = files?.length ? head : undefined;
      // The row comes first: a worktree that is half removed must never be taken for work.
      await ledger.append(
        stepEntry(run.run, { state: "cleaned", head, reason: discarded && "its unmerged work was discarded" }),
      );
    }
    await removeWorktree(run.local);
    return { run: run.run, already, discarded };
  });
}

/** Those that have been merged, and still have a worktree. */
export const mergedRuns = async ({ ledger }: Shop): Promise<string[]> =>
  runsIn(await ledger.rows(RUN_ROWS))
    .filter(isLocalRun)
    .filter((run) => isMerged(run) && (!isCleaned(run) || existsSync(run.local.worktree)))
    .map(({ run }) => run);
