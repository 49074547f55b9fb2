// What an agent may do unasked. In doubt the answer is no, and a person is asked.
import { join, resolve, sep } from "node:path";
import { admits, allowanceOf } from "../crews/allow.ts";
import { commandsIn, trimmed, wrappedLine } from "../text/shell-words.ts";
import { followed, namesBelow, placesOf } from "./inside.ts";
import type { Request } from "./worker.ts";

export { describeRequest } from "./describe-request.ts";

interface Rules {
  tree: string;
  allow: string[];
  mayEdit: boolean;
}

const GIT = [".git"];
/** With these an agent could give itself leave. */
const SETTINGS = [".claude", ".codex", ".grok", ".opencode", "opencode.json", "opencode.jsonc", ".mcp.json"];
/** Where a link in place of one of these leads is as good as the file itself. */
const SETTINGS_FILES = [
  ".claude/settings.json",
  ".claude/settings.local.json",
  ".codex/config.toml",
  ".grok/config.toml",
];
const MAX_FOLDERS = 16;

/** As the most lenient file system reads a name: any case, and no stream, final dot or character of no width. */
const keyOf = (name: string) =>
  name
    .replace(/\p{Cf}|:.*/gsu, "")
    .replace(/(?<![. ])[. ]+$/, "")
    .toUpperCase();

function hasAny(names: string[], barred: string[]): boolean {
  const keys = new Set(barred.map(keyOf));
  return names.some((name) => keys.has(keyOf(name)));
}

/** The places that a path can mean from any of `folders`, if all are in the tree and none is git's. */
function placesIn(tree: string, path: string, folders: string[]): string[] | undefined {
  const places = folders.flatMap((folder) => placesOf(path, folder) ?? [undefined]);
  const isInside = (place?: string): place is string => {
    const names = place === undefined ? undefined : namesBelow(tree, place);
    return names !== undefined && !hasAny(names, GIT);
  };
  return places.every(isInside) ? places : undefined;
}

function isEditable({ tree: named }: Rules, tree: string, path: string, folders: string[]): boolean {
  const places = placesIn(tree, path, folders);
  if (!places || places.includes(tree)) return false;
  // A link may bear the name, or lead to it.
  const written = folders.map((folder) => resolve(folder, path));
  const names = [...places, ...written].flatMap(
    (each) => namesBelow(tree, each) ?? namesBelow(named, each) ?? each.split(sep),
  );
  const linked = [...SETTINGS, ...SETTINGS_FILES].flatMap((name) => followed(join(tree, name)) ?? []);
  const isLinked = (place: string) => linked.some((each) => namesBelow(each.toUpperCase(), place.toUpperCase()));
  return !hasAny(names, SETTINGS) && !places.some(isLinked);
}

function mayRun(command: string | string[], allow: string[], tree: string, start: string[]): boolean {
  const allowances = allow.flatMap((entry) => allowanceOf(entry) ?? []);

  function mayRunWords(words: string[], folders: string[]): boolean {
    if (words.length > 0 && allowances.some((allowance) => admits(allowance, words))) return true;
    const line = wrappedLine(words);
    return line !== undefined && mayRunLine(trimmed(line), folders);
  }

  function mayRunLine(line: string, from: string[]): boolean {
    if (allow.some((entry) => entry.trim() === line && !allowanceOf(entry)?.open)) return true;
    // A `cd` may fail, or be lost in a pipe, so each folder passed through stays one that the shell may be in.
    let folders = from;
    const mayRunPart = (words: string[]) => {
      if (words[0] !== "cd") return mayRunWords(words, folders);
      const [, target = "", ...more] = words;
      // A shell goes up by the way that it came, which links make hard to tell.
      if (more.length > 0 || /^[-+]|(?:^|\/)\.\.(?:\/|$)/.test(target)) return false;
      const places = placesIn(tree, target, folders);
      folders = [...new Set([...folders, ...(places ?? [])])];
      return places !== undefined && folders.length <= MAX_FOLDERS;
    };
    return commandsIn(line)?.every(mayRunPart) ?? false;
  }

  return typeof command === "string" ? mayRunLine(trimmed(command), start) : mayRunWords(command, start);
}

export function isAllowed({ kind, paths, command, cwd }: Request, rules: Rules): boolean {
  const tree = followed(resolve(rules.tree));
  const folders = tree === undefined ? undefined : placesIn(tree, cwd ?? ".", [tree]);
  if (tree === undefined || !folders || !paths.every((path) => placesIn(tree, path, folders))) return false;
  // An agent may call a command a read by its first word. It is a command all the same.
  if (command !== undefined && !mayRun(command, rules.allow, tree, folders)) return false;
  if (kind === "edit")
    return rules.mayEdit && paths.length > 0 && paths.every((path) => isEditable(rules, tree, path, folders));
  return kind === "read" || (kind === "execute" && command !== undefined);
}
