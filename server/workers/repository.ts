// The repository that a run is to work on, and whether it is fit for that. It only reads.
import { existsSync, realpathSync } from "node:fs";
import { isAbsolute, join, posix, relative, resolve, sep } from "node:path";
import { ForemanError, refuse } from "../errors.ts";
import { matches, outOfBounds } from "../spec/bounds.ts";
import { maskSecrets } from "../text/secrets.ts";
import type { Site } from "../workspace/site.ts";
import { CONFIG_FILE } from "../workspace/workspace.ts";
import { askGit, branchAt, git, namesIn, tipOf, tryGit } from "./git.ts";
import { hostDir, limitsOf } from "./shop.ts";

export interface Origin {
  repo: string;
  /** Unset when its HEAD is detached. */
  into?: string;
  base: string;
}

const ENV_FILE = /^(?:\.env(?:[.-].+)?|.+\.env)$/i;
const SAMPLE = /(?:^|[._-])(?:example|sample|template|tmpl|dist|defaults|schema)(?:$|[._-])/i;
const KEY_FILE = /^id_(?:rsa|dsa|ecdsa|ed25519)(?:_sk)?$|\.(?:p12|pfx|ppk)$/i;
/** The first line of a key: by itself, or in a string with the key behind it. Code that looks for keys has neither. */
const KEY_START = String.raw`^[[:space:]]*-----BEGIN [A-Z0-9 ]*PRIVATE KEY( BLOCK)?-----[[:space:]]*$|-----BEGIN [A-Z0-9 ]*PRIVATE KEY-----(\\r)?(\\n| )?[A-Za-z0-9+/]{40}`;
const MAX_LISTED = 20;

/** The path from `dir` to `path`, if that lies in it. */
function within(dir: string, path: string): string | undefined {
  const way = relative(realpathSync.native(dir), realpathSync.native(path));
  return isAbsolute(way) || way.split(sep)[0] === ".." ? undefined : way.replaceAll(sep, "/");
}

const filesAt = async (repo: string, commit: string) =>
  namesIn(await git(repo, "ls-tree", "-r", "-z", "--name-only", commit));

/** The .env files and private keys of a commit, which an agent would read and send to its vendor. */
export async function secretFilesIn(site: Site, repo: string, commit: string): Promise<string[]> {
  const [files, keys] = await Promise.all([
    filesAt(repo, commit),
    tryGit(repo, ["grep", "-l", "-z", "-a", "-E", "--no-color", "--no-textconv", "-e", KEY_START, commit, "--"]),
  ]);
  if (keys.exitCode !== 0 && keys.exitCode !== 1)
    throw new ForemanError(
      `git could not search ${repo} for keys: ${keys.error}`,
      "Mend what git names, then try again.",
    );
  const named = files.filter((file) => {
    const name = posix.basename(file);
    return (ENV_FILE.test(name) && !SAMPLE.test(name)) || KEY_FILE.test(name);
  });
  const found = new Set([...named, ...namesIn(keys.output).map((hit) => hit.slice(commit.length + 1))]);
  return [...found].filter((file) => !matches(file, limitsOf(site).notSecret));
}

export async function assertNoSecrets(site: Site, repo: string, commit: string): Promise<void> {
  const files = await secretFilesIn(site, repo, commit);
  if (files.length === 0) return;
  throw refuse(
    `${repo} has .env files or private keys in git, which an agent would read`,
    files.slice(0, MAX_LISTED),
    'Nothing was started. Take them out of git; or, if they hold nothing real, list them in the config under "workers.notSecret".',
  );
}

/** The folders of the repository that are foreman's workspaces. */
export async function workspacesIn({ workspace }: Site, repo: string, commit: string): Promise<string[]> {
  const configs = (await filesAt(repo, commit)).filter((file) => posix.basename(file) === CONFIG_FILE);
  const own = within(repo, workspace.root);
  return [...configs.map((file) => file.slice(0, -CONFIG_FILE.length - 1)), ...(own === undefined ? [] : [own])];
}

/** What a person has changed and a worker will not see. foreman's own files are no concern of a worker's. */
export async function uncommittedIn(site: Site, { repo, base }: Origin): Promise<string[]> {
  const status = await git(repo, "--no-optional-locks", "status", "--porcelain", "-z", "--no-renames");
  const files = namesIn(status).map((record) => record.slice(3));
  const own = new Set(outOfBounds(files, {}, await workspacesIn(site, repo, base)).map(({ file }) => file));
  return files.filter((file) => !own.has(file));
}

async function usualRepository({ workspace }: Site): Promise<string> {
  return workspace.simulated ? (await import("./demo-project.ts")).demoProject(workspace.root) : workspace.root;
}

/** The repository at `dir`, or else the workspace's. */
export async function originOf(site: Site, dir: string | undefined): Promise<Origin> {
  const from = dir === undefined ? await usualRepository(site) : resolve(dir);
  if (!existsSync(from)) throw new ForemanError(`--repo ${dir} does not exist`, "Name a git repository.");
  const top = await tryGit(from, ["rev-parse", "--show-toplevel"]);
  if (!top.ok)
    throw new ForemanError(
      `a local member works on a git repository, and ${from} is none: ${top.error}`,
      "Name one with --repo DIR, or run `git init` and commit.",
    );
  const repo = resolve(top.output);
  const [base, into] = await Promise.all([
    askGit(repo, "rev-parse", "--verify", "--quiet", "HEAD^{commit}"),
    branchAt(repo),
  ]);
  if (!base) throw new ForemanError(`${repo} has no commit to start from`, "Commit something first.");
  // The ledger would hold it masked, and the run could then never find its way back.
  const secret = [repo, into].find((name) => name !== undefined && maskSecrets(name) !== name);
  if (secret)
    throw refuse(`the name ${maskSecrets(secret)} seems to hold a secret`, [], "Rename that branch or folder.");
  return { repo, into, base };
}

/** git cannot keep a branch beside a folder of branches that has its name. */
export const branchFor = async (repo: string, id: string): Promise<string> =>
  `foreman${(await tipOf(repo, "foreman")) ? "-" : "/"}${id}`;

/** Where a run's worktree goes: outside the workspace, so that no tool that looks upward finds it. */
export function worktreeFor({ workspace }: Site, repo: string, run: string): string {
  const dir = realpathSync.native(hostDir("worktrees"));
  const around = [workspace.root, repo].find((outer) => within(outer, dir) !== undefined);
  if (around)
    throw new ForemanError(
      `worktrees go in ${dir}, which lies inside ${around}`,
      "Keep the workspace and the repository in folders of their own, not in one that holds your home folder.",
    );
  return join(dir, run);
}
