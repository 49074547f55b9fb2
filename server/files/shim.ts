// On Windows, npm installs a program as a batch file. That runs through cmd.exe, which cuts an argument at a line break,
// takes 8,191 characters in all, and looks for `node` in the current folder first: there an agent could have put one.
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { findProgram } from "./program.ts";
import { MIB, readText } from "./text.ts";

/** Only npm's own: another batch file may set up something that its program needs. */
const BY_NPM = /^SET dp0=%~dp0\s/m;
const LAST_LINE = /(?:^|& "%_prog%"(?<flags>(?: +-[\w=.-]+)*) +)"%dp0%\\(?<target>[^"%\r\n]+)" +%\*$/;

export const isBatchFile = (file: string): boolean => /\.(?:cmd|bat)$/i.test(file);

/** What an npm shim would start, to be started without it. Any other program stands for itself. */
export function behindShim(file: string): { file: string; args: string[] } {
  const itself = { file, args: [] };
  const text = isBatchFile(file) ? readText(file, MIB) : "";
  const { flags, target } = LAST_LINE.exec(text.trimEnd().split("\n").at(-1) ?? "")?.groups ?? {};
  if (!target || !BY_NPM.test(text)) return itself;
  const path = join(dirname(file), ...target.split("\\"));
  if (!existsSync(path)) return itself;
  if (flags === undefined) return { file: path, args: [] };
  if (!text.includes('SET "_prog=node"')) return itself;
  const node = findProgram(join(dirname(file), "node.exe")) ?? findProgram("node") ?? process.execPath;
  return { file: node, args: [...flags.split(" ").filter(Boolean), path] };
}
