// git, for local runs. No hook or file monitor runs: a worker may have written the one that the settings name.
import { resolve } from "node:path";
import { execa } from "execa";
import { ForemanError } from "../errors.ts";
import { NO_HOOKS, gitEnvironment } from "../files/git-env.ts";
import { findProgram } from "../files/program.ts";
import { MIB } from "../files/text.ts";
import { MINUTE } from "../model/time.ts";
import { oneLine, plain } from "../text/plain.ts";

const SETTINGS = [
  "core.fsmonitor=false",
  // A worktree lies deeper than its repository, and git on Windows stops at 260 characters.
  "core.longpaths=true",
  "core.quotePath=false",
  "core.safecrlf=false",
  "commit.gpgSign=false",
  "rerere.enabled=false",
  "gc.auto=0",
  "maintenance.auto=false",
];

interface Options {
  /** Output past this many characters is dropped. */
  most?: number;
  /** Lets the repository's own hooks run. */
  hooks?: boolean;
  input?: string;
}

interface Said {
  ok: boolean;
  exitCode?: number;
  output: string;
  error: string;
  isCut: boolean;
}

export async function tryGit(cwd: string, args: string[], options: Options = {}): Promise<Said> {
  const { most = 64 * MIB, hooks, input = "" } = options;
  const program = findProgram("git");
  if (!program) throw new ForemanError("git is not on PATH", "Install git: a local member works in a git worktree.");
  const settings = hooks ? SETTINGS : [...SETTINGS, NO_HOOKS];
  const result = await execa(program, [...settings.flatMap((setting) => ["-c", setting]), ...args], {
    cwd,
    env: { ...gitEnvironment(), GIT_TERMINAL_PROMPT: "0", GIT_NO_REPLACE_OBJECTS: "1" },
    extendEnv: false,
    input,
    reject: false,
    maxBuffer: { stdout: most },
    timeout: 10 * MINUTE,
  });
  const output = result.stdout ?? "";
  const error = oneLine(plain(result.stderr || output.slice(0, 1000) || (result.shortMessage ?? "")), 500);
  return { ok: !result.failed, exitCode: result.exitCode, output, error, isCut: result.isMaxBuffer };
}

export async function git(cwd: string, ...args: string[]): Promise<string> {
  const { ok, output, error } = await tryGit(cwd, args);
  if (ok) return output;
  const verb = args.find((arg) => /^[a-z][a-z-]*$/.test(arg));
  throw new ForemanError(`git ${verb} failed in ${cwd}: ${error}`, "Mend what git names, then try again.");
}

/** The names that a command gives under -z. */
export const namesIn = (output: string): string[] => output.split("\0").filter(Boolean);

/** What git prints, or undefined where it says no. */
export async function askGit(cwd: string, ...args: string[]): Promise<string | undefined> {
  const { ok, output } = await tryGit(cwd, args);
  return ok ? output : undefined;
}

export const tipOf = (repo: string, branch: string): Promise<string | undefined> =>
  askGit(repo, "rev-parse", "--verify", "--quiet", `refs/heads/${branch}^{commit}`);

export const isAncestor = async (repo: string, commit: string, of: string): Promise<boolean> =>
  (await askGit(repo, "merge-base", "--is-ancestor", commit, of)) !== undefined;

const commonDirs = new Map<string, string>();

/** What all worktrees of a repository share. Nearly every step needs it, so git is asked once. */
export async function commonDirOf(repo: string): Promise<string> {
  const dir = commonDirs.get(repo) ?? resolve(repo, await git(repo, "rev-parse", "--git-common-dir"));
  commonDirs.set(repo, dir);
  return dir;
}

export const branchAt = async (dir: string, ...where: string[]): Promise<string | undefined> =>
  (await askGit(dir, ...where, "symbolic-ref", "--quiet", "HEAD"))?.replace(/^refs\/heads\//, "");

/** The arguments that let a commit be made where the user has told git no name. */
export async function identityIn(repo: string): Promise<string[]> {
  const known = await askGit(repo, "-c", "user.useConfigOnly=true", "var", "GIT_COMMITTER_IDENT");
  return known ? [] : ["-c", "user.name=foreman", "-c", "user.email=foreman@localhost"];
}
