// One commit is fetched into an empty bare repository and read from its objects. With no checkout, no hook, filter or
// submodule of the source can run.
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { ForemanError } from "../errors.ts";
import { NO_HOOKS, gitEnvironment } from "../files/git-env.ts";
import { findProgram } from "../files/program.ts";
import { MIB } from "../files/text.ts";
import { SECOND } from "../model/time.ts";
import { oneLine, plain } from "../text/plain.ts";
import { admission, LIMITS, tooBig, type Tree, withScratch } from "./tree.ts";

const TIMEOUT = 120 * SECOND;
const WATCH_MS = 50;
const SETTINGS = [NO_HOOKS, "fetch.unpackLimit=1", "gc.auto=0", "maintenance.auto=false"];

export interface GitSource {
  url: string;
  ref?: string;
  /** The URL without its credentials. */
  shown: string;
}

function sizeOf(dir: string): number {
  const sizes = readdirSync(dir).map((name) => statSync(join(dir, name), { throwIfNoEntry: false })?.size ?? 0);
  return sizes.reduce((sum, size) => sum + size, 0);
}

function gitIn(dir: string, { shown }: GitSource) {
  const program = findProgram("git");
  if (!program) throw new ForemanError("git is not on PATH", "Install git, or give a folder or a tarball.");
  const env = {
    ...gitEnvironment(),
    GIT_DIR: dir,
    GIT_ALLOW_PROTOCOL: "file:git:http:https:ssh",
    GIT_TERMINAL_PROMPT: "0",
  };
  return async (args: string[], { input = "", cancelSignal }: { input?: string; cancelSignal?: AbortSignal } = {}) => {
    const result = await execa(program, [...SETTINGS.flatMap((setting) => ["-c", setting]), ...args], {
      cwd: dir,
      env,
      extendEnv: false,
      input,
      cancelSignal,
      encoding: "buffer",
      stripFinalNewline: false,
      maxBuffer: LIMITS.unpackedBytes + MIB,
      timeout: TIMEOUT,
      reject: false,
    });
    if (result.isCanceled || result.isMaxBuffer) throw tooBig(`${LIMITS.fetchedBytes / MIB} MiB`);
    if (!result.failed) return Buffer.from(result.stdout);
    // Git repeats the URL, in part or whole.
    const said = Buffer.from(result.stderr)
      .toString()
      .slice(0, 2000)
      .replace(/[^\s/']+@|\?[^\s']+/g, "");
    const reason = result.timedOut ? `no end after ${TIMEOUT / SECOND} s` : oneLine(plain(said), 300);
    throw new ForemanError(
      `could not fetch ${shown}: ${reason}`,
      "Check the URL, and that a #ref is a branch, a tag or a whole commit id.",
    );
  };
}

/** The files that `ls-tree` lists, once each has passed. Submodules are left out. */
function blobsOf(listing: Buffer): { path: string; id: string; size: number }[] {
  const admit = admission();
  return listing
    .toString()
    .split("\0")
    .flatMap((record) => {
      const [, mode, id = "", size, path = ""] = /^(\d+) blob (\w+) +(\d+)\t([^]*)$/.exec(record) ?? [];
      if (!mode) return [];
      return { path: admit(path, mode === "120000" ? "symbolic link" : "file", Number(size)), id, size: Number(size) };
    });
}

export function fetchGit(source: GitSource): Promise<Tree> {
  return withScratch(async (dir) => {
    const git = gitIn(dir, source);
    await git(["init", "--quiet", "--bare", "--template="]);
    // Git has no limit of its own on what a fetch brings.
    const overflow = new AbortController();
    const measure = () => sizeOf(join(dir, "objects", "pack")) > LIMITS.fetchedBytes && overflow.abort();
    const watch = setInterval(measure, WATCH_MS);
    const options = ["--quiet", "--depth=1", "--no-tags", "--no-recurse-submodules"];
    await git(["fetch", ...options, "--", source.url, source.ref ?? "HEAD"], { cancelSignal: overflow.signal }).finally(
      () => clearInterval(watch),
    );
    measure();
    const blobs = blobsOf(await git(["ls-tree", "-r", "-z", "-l", "FETCH_HEAD"], { cancelSignal: overflow.signal }));
    const contents = await git(["cat-file", "--batch"], { input: blobs.map(({ id }) => `${id}\n`).join("") });
    let end = -1;
    return new Map(
      blobs.map(({ path, size }) => {
        const start = contents.indexOf("\n", end + 1) + 1;
        end = start + size;
        return [path, contents.subarray(start, end)];
      }),
    );
  });
}
