// Reads a command line only as far as every shell reads it alike. Pure. shell-quote takes backticks, newlines and open
// quotes for text, so it is given nothing but single words of a known form.
import { parse } from "shell-quote";

const MAX_LENGTH = 20_000;

const BARE = /[\p{L}\p{M}\p{N}_@%+=:,./-]|\\[ '"()]/u;
/** fish reads `\'` and `\\` as escapes even here. */
const SINGLE_QUOTED = /'(?:[^'\\]|\\[^'\\])*'/;
const DOUBLE_QUOTED = /"(?:[^"\\$`!]|\\[^!])*"/;
/** zsh expands a word that starts with "=". */
const WORD = `(?!=)(?:${BARE.source}|${SINGLE_QUOTED.source}|${DOUBLE_QUOTED.source})+`;
const TOKEN = new RegExp(`[ \\t]*(?:(?<joint>&&|;|\\|)|(?:2>&1|(?<word>${WORD}))(?=[ \\t;&|]|$))`, "guy");

/** cmd and PowerShell quote in ways of their own, and expand more. */
const UNSURE = process.platform === "win32" ? /[^\w +=:./&|;>-]/ : /(?!\t)[\p{Cc}\p{Zl}\p{Zp}]/u;

/** A shell passes over less than `trim` does. */
export const trimmed = (line: string): string => line.replace(/^[ \t\n]+|(?<![ \t\n])[ \t\n]+$/g, "");

/**
 * The program and arguments of each command in a line that joins them with `&&`, `;` or `|`. Undefined if a shell would
 * do anything else with it, but for `2>&1`.
 */
export function commandsIn(line: string): string[][] | undefined {
  if (line.length > MAX_LENGTH || UNSURE.test(line)) return undefined;
  const commands: string[][] = [[]];
  let read = 0;
  for (const { 0: token, groups: { joint, word } = {} } of line.matchAll(TOKEN)) {
    read += token.length;
    if (joint) commands.push([]);
    if (word === undefined) continue;
    const [text, ...more] = parse(word);
    if (typeof text !== "string" || more.length > 0) return undefined;
    commands.at(-1)?.push(text);
  }
  const arePrograms = commands.every(([program]) => program && !program.includes("="));
  return read === line.length && arePrograms ? commands : undefined;
}

/** A shell anywhere else could be a file that the agent wrote. */
const SHELL = /^(?:(?:\/usr(?:\/local)?|\/opt\/homebrew)?\/bin\/)?(?:sh|bash|zsh)$/;

/** The line of `bash -lc LINE`. */
export function wrappedLine([program = "", flag = "", line, ...more]: string[]): string | undefined {
  const isWrapper = SHELL.test(program) && /^-l?c$/.test(flag) && more.length === 0;
  return isWrapper && !/^[-+]/.test(line ?? "") ? line : undefined;
}
