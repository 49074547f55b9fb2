// What a workflow takes from the repository that it works in, in Spec Kit's layout.
import { existsSync, realpathSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { ForemanError } from "../errors.ts";
import { readWritten } from "../files/problems.ts";
import { plain } from "../text/plain.ts";
import { git, namesIn } from "../workers/git.ts";
import { followed, namesBelow } from "../workers/inside.ts";

export { projectChecks } from "./checks.ts";

export const MEMORY_FILES = {
  constitution: ".specify/memory/constitution.md",
  techStack: ".specify/memory/tech-stack.md",
} as const;

const MAX_MEMORY = 64 * 1024;
/** A heading of Spec Kit's template that nobody has filled in. */
const UNFILLED = /^#+ \[PRINCIPLE_1_NAME\]/m;

const MAX_WORD = 16;
/** Those that Spec Kit leaves out of a name. */
const STOP_WORDS = new Set(
  `i a an the to for of in on at by with from is are was were be been being have has had do does did will would should
  could can may might must shall this that these those my your our their want need add get set`.split(/\s+/),
);

/** Accents come off Latin letters, and other scripts stay as they are written. */
function shortName(request: string): string {
  const text = plain(request.slice(0, 2000))
    .normalize("NFKD")
    .replace(/(?<=[a-z])\p{M}+/giu, "")
    .normalize("NFC");
  const words = text.match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? [];
  const telling = words.filter(
    (word) => !STOP_WORDS.has(word.toLowerCase()) && !/^(?:\d\d?|[A-Za-z]?[a-z])$/.test(word),
  );
  const kept = (telling.length > 0 ? telling : words).slice(0, telling.length === 4 ? 4 : 3);
  return kept.map((word) => Array.from(word.toLowerCase()).slice(0, MAX_WORD).join("")).join("-") || "feature";
}

/** `NNN-short-name`, numbered after the folders of specs/ and the names in `taken`. */
export async function featureName(repo: string, commit: string, request: string, taken: string[]): Promise<string> {
  const folders = namesIn(await git(repo, "ls-tree", "-z", "-d", "--name-only", "--full-tree", commit, "specs/"));
  // Spec Kit can also name a folder by its date and time, which is no number.
  const numbers = [...folders, ...taken].map((name) => /^(?!\d{8}-\d{6}-)(\d{3,15})-/.exec(posix.basename(name))?.[1]);
  const last = numbers.reduce((most, each) => Math.max(most, Number(each ?? 0)), 0);
  return `${String(last + 1).padStart(3, "0")}-${shortName(request)}`;
}

/** Where a memory file really is, whether or not it exists. Its text goes to agents, so it has to be the project's. */
export function memoryPath(repo: string, file: string): string {
  const root = realpathSync.native(repo);
  const path = followed(join(root, file));
  const names = path === undefined ? undefined : namesBelow(root, path);
  if (path !== undefined && names && !names.includes(".git")) return path;
  throw new ForemanError(`${join(repo, file)} leads to no file of the repository`, "Put a plain file in its place.");
}

function remembered(repo: string, file: string): string | undefined {
  const path = memoryPath(repo, file);
  if (!existsSync(path)) return undefined;
  if (statSync(path).size > MAX_MEMORY)
    throw new ForemanError(
      `${path} is over the limit of ${MAX_MEMORY / 1024} KiB`,
      "Shorten it: every worker reads it.",
    );
  const text = readWritten(path).trim();
  return text && !UNFILLED.test(text) ? text : undefined;
}

/** As the checkout has them, committed or not. */
export const readMemory = (repo: string): { constitution?: string; techStack?: string } => ({
  constitution: remembered(repo, MEMORY_FILES.constitution),
  techStack: remembered(repo, MEMORY_FILES.techStack),
});
