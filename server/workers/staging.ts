// Puts what a worktree holds into its index: all that was changed there, and nothing that was not.
import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { ForemanError } from "../errors.ts";
import { askGit, git, namesIn, tryGit } from "./git.ts";

/** `here` points git at the worktree `dir`. */
interface Aim {
  dir: string;
  here: string[];
}

const some = (names: string[]) => names.slice(0, 5).join(", ");

/** `git add` would take a conflict for mended, marks and all. */
async function assertMended({ dir, here }: Aim): Promise<void> {
  const open = namesIn(await git(dir, ...here, "diff-files", "--name-only", "--diff-filter=U", "-z"));
  if (open.length === 0) return;
  const grep = ["--literal-pathspecs", "grep", "-l", "-z", "-E", "--no-color", "^(<{7}|>{7}) ", "--", ...open];
  const marked = namesIn((await askGit(dir, ...here, ...grep)) ?? "");
  if (marked.length > 0)
    throw new ForemanError(`${some(marked)} in ${dir} still has conflict marks`, "Mend that, then try again.");
}

/** Of a repository within, git would keep a commit's name at most, and its files would be lost with the worktree. */
async function assertNothingNested({ dir, here }: Aim): Promise<void> {
  const listed = async (...flags: string[]) => namesIn(await git(dir, ...here, "ls-files", "-z", ...flags));
  const nested = (await listed("--others", "--exclude-standard")).filter((name) => name.endsWith("/"));
  if (nested.length > 0)
    throw new ForemanError(
      `${some(nested)} in ${dir} is a git repository of its own`,
      "Delete its .git, or have git ignore the folder.",
    );
  for (const name of (await listed("--stage")).flatMap((entry) => /^160000 .*?\t(.*)/s.exec(entry)?.[1] ?? [])) {
    const path = join(dir, name);
    const isChanged = existsSync(join(path, ".git"))
      ? await askGit(path, "status", "--porcelain", "--untracked-files=no")
      : statSync(path, { throwIfNoEntry: false })?.isDirectory() && readdirSync(path).length > 0;
    if (isChanged)
      throw new ForemanError(
        `the submodule ${name} in ${dir} has changes`,
        "Move them out or undo them. A submodule takes a run of its own, with --repo.",
      );
  }
}

/** A file that was committed before its line endings or filter were set looks changed in every checkout. */
async function unstageUntouched({ dir, here }: Aim): Promise<void> {
  const raw = await git(dir, ...here, "diff-index", "--cached", "--no-renames", "--diff-filter=M", "-z", "HEAD", "--");
  const files = [...raw.matchAll(/:(100\d+) \1 (\w+) \w+ M\0([^"\0\r\n]+)\0/g)];
  if (files.length === 0) return;
  const input = files.map(([, , , name]) => `${name}\n`).join("");
  const hashes = (await tryGit(dir, [...here, "hash-object", "--no-filters", "--stdin-paths"], { input })).output;
  const now = hashes.split("\n");
  const same = files.flatMap(([, mode, hash, name], index) =>
    now[index] === hash ? `${mode} ${hash}\t${name}\0` : [],
  );
  if (same.length > 0) await tryGit(dir, [...here, "update-index", "-z", "--index-info"], { input: same.join("") });
}

export async function stageAll(dir: string, here: string[]): Promise<void> {
  await Promise.all([assertMended({ dir, here }), assertNothingNested({ dir, here })]);
  await git(dir, ...here, "add", "--all");
  await unstageUntouched({ dir, here });
}
