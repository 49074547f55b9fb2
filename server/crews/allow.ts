// An entry of a local member's `allow` list. Pure.
import { commandsIn } from "../text/shell-words.ts";

interface Allowance {
  words: string[];
  /** It ends in `*`: any arguments may follow. */
  open: boolean;
}

const OPEN_END = /(?:^|[ \t])\*$/;

/** Undefined for an entry that is more than one plain command, and so admits only a line that equals it. */
export function allowanceOf(entry: string): Allowance | undefined {
  const fixed = entry.trim().replace(OPEN_END, "").trimEnd();
  const open = OPEN_END.test(entry.trim());
  if (open && !fixed) return { words: [], open };
  const [words, ...more] = commandsIn(fixed) ?? [];
  return words && more.length === 0 ? { words, open } : undefined;
}

export const admits = ({ words, open }: Allowance, command: string[]): boolean =>
  (open || command.length === words.length) && words.every((word, index) => word === command[index]);

/** Programs whose arguments are a command or a script. */
const RUNS_ANYTHING =
  /^(?:(?:ba|da|z|k|c|tc|fi)?sh|pwsh|powershell|cmd|busybox|env|eval|exec|command|source|\.|sudo|doas|xargs|nohup|nice|time|timeout|npx|bunx|uvx|node|deno|bun|perl|ruby|php|python[\d.]*)(?:\.exe)?$/i;

/** Unlike the star of `dist/*` or `*.js`, which is the shell's. */
const MISPLACED_STAR = /(?<![/*])\*(?:\s|$)/;

/** What is likely not meant by an entry, if anything. */
export function allowanceWarning(entry: string): string | undefined {
  const allowance = allowanceOf(entry);
  if (!allowance) {
    return MISPLACED_STAR.test(entry)
      ? 'admits only this very line: "*" stands for arguments only as the last word of one plain command, as in "npm test *".'
      : undefined;
  }
  if (!allowance.open) return undefined;
  const [program, ...given] = allowance.words;
  const name = program?.split("/").at(-1);
  // With a script or a module named, the rest are that one's arguments.
  const namesNothing = given.every((word) => /^(?:-|\/[ck]$|\d+[smh]?$|\w+=)/i.test(word) || RUNS_ANYTHING.test(word));
  return name === undefined || (RUNS_ANYTHING.test(name) && namesNothing && !given.includes("--test"))
    ? "lets it run anything unasked. List the commands that it needs."
    : undefined;
}
