// What git says of the crew files. It only ever reads.
import { existsSync, realpathSync } from "node:fs";
import { dirname, join, posix, relative, sep } from "node:path";
import { execa } from "execa";
import { findProgram } from "../files/program.ts";
import type { Crew } from "../model/crew.ts";
import { SECOND } from "../model/time.ts";
import { oneLine, plain } from "../text/plain.ts";
import type { Workspace } from "./workspace.ts";

export interface GitState {
  repository: boolean;
  /** Null outside a repository, and before its first commit. */
  commit: string | null;
  /** Crew files that differ from that commit, relative to the workspace. */
  uncommitted: string[];
  /** Why git could not tell. */
  error?: string;
}

/** Crew files by pattern, so that one that was deleted counts too. */
const CREW_FILES = [":(glob,icase)crews/[!.#~]*.yaml", ":(glob,icase)crews/[!.#~]*.yml"];

function inRepository(dir: string): boolean {
  return existsSync(join(dir, ".git")) || (dirname(dir) !== dir && inRepository(dirname(dir)));
}

async function git(root: string, ...args: string[]): Promise<{ output: string; error?: string }> {
  const program = findProgram("git");
  if (!program) return { output: "", error: "git is not on PATH" };
  // A repository's own settings could name a program to run as its file monitor.
  const settings = ["--no-optional-locks", "-c", "core.fsmonitor=false", "-c", "log.showSignature=false"];
  const result = await execa(program, [...settings, ...args], {
    cwd: root,
    stdin: "ignore",
    reject: false,
    timeout: 60 * SECOND,
  });
  return {
    output: result.stdout,
    error: result.failed ? oneLine(plain(result.stderr || `git ${args[0]} failed`), 300) : undefined,
  };
}

const literal = (files: string[]) => files.map((file) => `:(literal)${file}`);
const records = (output: string) => output.split("\0").filter(Boolean);

/** The file that is really read, where `file` is a link or lies behind one. */
const targetOf = (root: string, file: string) =>
  relative(realpathSync.native(root), realpathSync.native(join(root, file))).replaceAll(sep, "/");

export const filesOf = (crews: Crew[]): string[] => [
  ...new Set(
    crews.flatMap(({ file, bots }) => [file, ...bots.flatMap(({ instructionsFile }) => instructionsFile ?? [])]),
  ),
];

export async function gitStateOf({ root, simulated }: Workspace, crews: Crew[]): Promise<GitState> {
  if (root === undefined || simulated || !inRepository(root))
    return { repository: false, commit: null, uncommitted: [] };
  const files = filesOf(crews);
  const targets = files.map((file) => targetOf(root, file));
  const paths = [...CREW_FILES, ...literal([...new Set([...files, ...targets])])];
  const [head, prefix, status, tracked] = await Promise.all([
    git(root, "rev-parse", "--verify", "--quiet", "HEAD"),
    git(root, "rev-parse", "--show-prefix"),
    git(root, "status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--", ...paths),
    git(root, "ls-files", "-z", "-v", "--", ...paths),
  ]);
  const changed = records(status.output).map((record) => posix.relative(`/${prefix.output}`, `/${record.slice(3)}`));
  // Status is silent on a file that is ignored, lies in a submodule, or is marked as assumed unchanged.
  const watched = new Set(records(tracked.output).map((record) => record.normalize()));
  const unwatched = targets.filter((file) => !watched.has(`H ${file}`.normalize()));
  const error = status.error ?? tracked.error;
  const uncommitted = error ? [] : [...new Set([...changed, ...unwatched])];
  return { repository: true, commit: head.output || null, uncommitted, error };
}

/** The last commit that touched any of `files`. */
export async function lastCommitOf(root: string, files: string[]): Promise<string | null> {
  return (await git(root, "log", "-1", "--format=%H", "--", ...literal(files))).output || null;
}
