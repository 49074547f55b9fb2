// Pushes a run's work, and opens a pull request through gh.
import { execa } from "execa";
import * as z from "zod";
import { ForemanError, refuse } from "../errors.ts";
import { findProgram } from "../files/program.ts";
import type { Diff, LocalRun } from "../folds/runs.ts";
import { getBlob } from "../ledger/blobs.ts";
import { journalled } from "../ledger/journal.ts";
import { MINUTE } from "../model/time.ts";
import { clip, oneLine, plain } from "../text/plain.ts";
import { askGit, isAncestor, tryGit } from "./git.ts";
import type { Shop } from "./shop.ts";
import { subjectOf } from "./worktree.ts";

const MAX_TASK = 20_000;

/** In a fence longer than any that it holds, text mentions nobody and closes no issue. */
function fenced(text: string): string {
  const fence = "`".repeat((text.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length + 1), 3));
  return `${fence}text\n${text}\n${fence}`;
}

function bodyOf({ ledger }: Shop, { run, name, blob, verdicts }: LocalRun): string {
  const verdict = verdicts.at(-1);
  return [
    `foreman run ${run}. The task:`,
    fenced(`${name}: ${clip(String(getBlob(ledger.dataDir, blob)), MAX_TASK)}`),
    ...(verdict
      ? [`The verdict is ${verdict.verdict}:`, fenced(`${verdict.checker}: ${verdict.summary}`)]
      : ["No checker has read it."]),
  ].join("\n\n");
}

async function remoteOf(repo: string, into: string, base: string): Promise<string> {
  const tracked = await askGit(repo, "config", `branch.${into}.remote`);
  const remote = tracked && tracked !== "." ? tracked : "origin";
  if ((await askGit(repo, "remote", "get-url", "--", remote)) === undefined)
    throw new ForemanError(`${repo} has no remote ${remote}`, "Add one with `git remote add`, or merge without --pr.");
  const theirs = `refs/remotes/${remote}/${into}`;
  const fetch = ["fetch", "--quiet", "--no-write-fetch-head", "--no-recurse-submodules"];
  const { ok, error } = await tryGit(repo, [...fetch, "--", remote, `+refs/heads/${into}:${theirs}`]);
  if (!ok)
    throw refuse(
      `${into} could not be read from ${remote}, so it is not known what the pull request would publish`,
      [error],
      `Nothing was pushed. If ${remote} has no ${into}, push that first.`,
    );
  if (!(await isAncestor(repo, base, theirs)))
    throw refuse(
      `${into} has commits that ${remote} lacks, and the pull request would publish them too`,
      [],
      `Push ${into} first.`,
    );
  return remote;
}

/** Gives its URL. Safe to repeat: a branch with an open pull request gets no second one. */
export async function openPullRequest(
  shop: Shop,
  run: LocalRun,
  into: string,
  { base, head }: Pick<Diff, "base" | "head">,
  branch = run.local.branch,
): Promise<string> {
  const { repo } = run.local;
  const program = findProgram("gh");
  if (!program)
    throw new ForemanError("gh is not on PATH", "Install it from https://cli.github.com, and run `gh auth login`.");
  const remote = await remoteOf(repo, into, base);
  async function gh(args: string[], input = ""): Promise<string> {
    const env = { GH_PROMPT_DISABLED: "1", NO_COLOR: "1" };
    const { failed, stdout, stderr, shortMessage } = await execa(program ?? "gh", ["pr", ...args], {
      cwd: repo,
      env,
      input,
      reject: false,
      timeout: 2 * MINUTE,
    });
    if (!failed) return stdout.trim();
    throw new ForemanError(
      `gh pr ${args[0]} failed: ${oneLine(plain(stderr || (shortMessage ?? "")), 500)}`,
      "Mend that, then try again. `gh auth status` shows the login.",
    );
  }
  const urlIn = (output: string) => output.split(/\s+/).findLast((word) => z.url().safeParse(word).success);

  const effect = {
    action: "open",
    kind: "pull-request",
    name: branch,
    id: run.run,
    detail: { repo, remote, into, head },
  };
  const url = await journalled(shop.ledger, effect, async () => {
    const which = [`--head=${branch}`, `--base=${into}`];
    const open = urlIn(await gh(["list", ...which, "--state=open", "--json=url", "--jq=.[].url"]));
    const push = await tryGit(
      repo,
      ["push", "--quiet", "--no-follow-tags", "--", remote, `${head}:refs/heads/${branch}`],
      { hooks: true },
    );
    if (!push.ok)
      throw new ForemanError(`${branch} could not be pushed to ${remote}: ${push.error}`, "Mend that, then try again.");
    return (
      open ??
      urlIn(await gh(["create", ...which, `--title=${subjectOf(run)}`, "--body-file=-"], bodyOf(shop, run))) ??
      ""
    );
  });
  await shop.ledger.append({ type: "pull-request", run: run.run, head, url });
  return url;
}
