// A pack's files, held in memory until every one has passed. Each kind of source is put through the same checks.
import { lstatSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, posix } from "node:path";
import { ForemanError } from "../errors.ts";
import { sha256 } from "../files/names.ts";
import { OWNER_ONLY } from "../files/private.ts";
import { quote } from "../files/problems.ts";
import { MIB } from "../files/text.ts";

/** Contents by path, with `/` between folders. */
export type Tree = Map<string, Buffer>;

export const LIMITS = { fetchedBytes: 10 * MIB, unpackedBytes: 20 * MIB, entries: 2000, pathLength: 240 };

export const refusal = (message: string, fix: string): ForemanError => new ForemanError(message, fix, { exitCode: 1 });

export const tooBig = (limit: string): ForemanError =>
  refusal(
    `the source is over the limit of ${limit}`,
    "Give a source that holds only the crews and their instructions.",
  );

/** The same for two names that some file system takes for one. */
export const foldPath = (path: string): string => path.normalize("NFC").toUpperCase().toLowerCase();

function faultOf(path: string, steps: string[]): string | undefined {
  if (/^(?:[/\\]|[a-z]:)/i.test(path)) return "is an absolute path";
  if (path.split(/[/\\]/).includes("..")) return "leads outside the pack";
  if (path.length > LIMITS.pathLength) return `is over the limit of ${LIMITS.pathLength} characters`;
  if (steps.some((step) => /[\p{Cc}\p{Cf}\\\ufffd]/u.test(step)))
    return "has a backslash or a hidden character in its name";
  return undefined;
}

/** Makes the check that each entry of one source has to pass before it is read. It gives the entry's clean path. */
export function admission(): (path: string, kind: string, size: number) => string {
  const seen = new Map<string, { path: string; isFolder: boolean }>();
  let [entries, bytes] = [0, 0];
  return (path, kind, size) => {
    const refuse = (fault: string) =>
      refusal(
        `${quote(path)} ${fault}`,
        "A pack holds only plain files and folders, each under a name of its own. Ask its maker to mend it.",
      );
    if (++entries > LIMITS.entries) throw tooBig(`${LIMITS.entries} files and folders`);
    if ((bytes += size) > LIMITS.unpackedBytes) throw tooBig(`${LIMITS.unpackedBytes / MIB} MiB, unpacked`);
    const steps = path.split("/").filter((step) => step !== "" && step !== ".");
    const fault = faultOf(path, steps) ?? (kind === "file" || kind === "folder" ? undefined : `is a ${kind}`);
    if (fault) throw refuse(fault);
    for (let depth = 1; depth <= steps.length; depth++) {
      const entry = { path: steps.slice(0, depth).join("/"), isFolder: depth < steps.length || kind === "folder" };
      const rival = seen.get(foldPath(entry.path));
      if (rival && !(rival.isFolder && entry.isFolder && rival.path === entry.path))
        throw refuse(`collides with ${quote(rival.path)}`);
      seen.set(foldPath(entry.path), entry);
    }
    return steps.join("/");
  };
}

/** Follows no link, and leaves out what `skip` names. */
export function readFolder(root: string, skip: string[] = []): Tree {
  const admit = admission();
  const tree: Tree = new Map();
  const folders = [""];
  for (const folder of folders) {
    for (const name of readdirSync(join(root, folder)).sort()) {
      if (skip.includes(name)) continue;
      const stats = lstatSync(join(root, folder, name));
      const file = stats.nlink > 1 ? "hard link" : "file";
      const other = stats.isSymbolicLink() ? "symbolic link" : "device, pipe or socket";
      const path = admit(
        posix.join(folder, name),
        stats.isDirectory() ? "folder" : stats.isFile() ? file : other,
        stats.isFile() ? stats.size : 0,
      );
      if (stats.isDirectory()) folders.push(path);
      else tree.set(path, readFileSync(join(root, path)));
    }
  }
  return tree;
}

export function writeTree(root: string, tree: Tree): void {
  for (const [path, content] of tree) {
    mkdirSync(dirname(join(root, path)), { recursive: true, mode: 0o700 });
    writeFileSync(join(root, path), content, { mode: OWNER_ONLY, flag: "wx" });
  }
}

export const hashesOf = (tree: Tree): Record<string, string> =>
  Object.fromEntries([...tree].sort(([a], [b]) => (a < b ? -1 : 1)).map(([path, content]) => [path, sha256(content)]));

/** Of paths and contents alone, so a pack has one pin however it came. */
export const pinOf = (tree: Tree): string => sha256(JSON.stringify(hashesOf(tree)));

/** Runs `work` with a folder that is gone afterwards, after Ctrl-C too. */
export async function withScratch<T>(work: (dir: string) => T | Promise<T>): Promise<T> {
  const dir = mkdtempSync(join(tmpdir(), "foreman-pack-"));
  const clear = () => rmSync(dir, { recursive: true, force: true, maxRetries: 3 });
  process.once("exit", clear);
  try {
    return await work(dir);
  } finally {
    process.off("exit", clear);
    clear();
  }
}
