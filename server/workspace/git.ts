// What git says of the crew files. It only ever reads.
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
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

export const filesOf = (crews: Crew[]): string[] => [
  ...new Set(
    crews.flatMap(({ file, bots }) => [file, ...bots.flatMap(({ instructionsFile }) => instructionsFile ?? [])]),
  ),
];

export async function gitStateOf({ root, simulated }: Workspace, crews: Crew[]): Promise<GitState> {
  if (root === undefined || simulated || !inRepository(root))
    return { repository: false, commit: null, uncommitted: [] };
  const paths = [...CREW_FILES, ...filesOf(crews).map((file) => `:(literal)${file}`)];
  const [head, prefix, status] = await Promise.all([
    git(root, "rev-parse", "--verify", "--quiet", "HEAD"),
    git(root, "rev-parse", "--show-prefix"),
    git(root, "status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--ignored", "--", ...paths),
  ]);
  const uncommitted = status.output
    .split("\0")
    .filter(Boolean)
    .map((line) => line.slice(3 + prefix.output.length));
  return { repository: true, commit: head.output || null, uncommitted: [...new Set(uncommitted)], error: status.error };
}

/** The last commit that touched any of `files`. */
export async function lastCommitOf(root: string, files: string[]): Promise<string | null> {
  return (
    (await git(root, "log", "-1", "--format=%H", "--", ...files.map((file) => `:(literal)${file}`))).output || null
  );
}
