import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { ForemanError } from "../errors.ts";
import { quote, suggest } from "../files/problems.ts";
import type { SourceKind, SourceSpec } from "../model/settings.ts";

const PATH_RULE: Record<SourceKind, "never" | "optional" | "required"> = {
  gbot: "never",
  app: "optional",
  capture: "required",
  claude: "optional",
  codex: "optional",
  runs: "never",
};

const isKind = (word: string): word is SourceKind => Object.hasOwn(PATH_RULE, word);

/** A shell leaves the `~` of `app:~/cache` alone, and a config file has no shell. */
const expandHome = (path: string): string => (/^~(?:$|[\\/])/.test(path) ? join(homedir(), path.slice(1)) : path);

/** Reads `KIND[:PATH]`. Only the first colon divides, so a path may have a drive letter. */
export function parseSourceSpec(text: string, baseDir: string): SourceSpec {
  const [head = "", ...rest] = text.split(":");
  const kind = head.trim().toLowerCase();
  const path = rest.join(":").trim();
  if (!isKind(kind)) {
    const kinds = Object.keys(PATH_RULE);
    const fix = suggest(kind, kinds, `Write KIND or KIND:PATH, where KIND is one of: ${kinds.join(", ")}.`);
    throw new ForemanError(`Unknown source ${quote(text)}`, fix);
  }
  if (rest.length > 0 && kind === "runs")
    throw new ForemanError("The source runs takes no path", "Write runs alone, and name the workspace with -C.");
  if (rest.length > 0 && PATH_RULE[kind] === "never") {
    throw new ForemanError(
      `The source ${kind} takes no path, since no workspace file may name a program`,
      `Write ${kind} alone, and name the program in the environment variable FOREMAN_GBOT.`,
    );
  }
  // In JSON, the `\t` and `\n` of C:\temp\night are valid, and mean something else.
  if (/\p{Cc}/u.test(path))
    throw new ForemanError(`The source ${quote(text)} holds a control character`, "Write its path with /.");
  if (path !== "") return { kind, path: resolve(baseDir, expandHome(path)) };
  // A bare colon is most often an unset shell variable, and the default folder is then not what was meant.
  if (rest.length > 0 || PATH_RULE[kind] === "required") {
    throw new ForemanError(`The source ${quote(text)} needs a folder`, `Write it as ${kind}:DIR.`);
  }
  return { kind };
}
