import { accessSync, constants, statSync } from "node:fs";
import { basename, delimiter, isAbsolute, join, resolve } from "node:path";

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/**
 * The program that a name or a path stands for. Unlike a shell, it never looks in the current folder or in relative
 * parts of PATH: there a cloned workspace could have put a program of its own.
 */
export function findProgram(name: string, env: NodeJS.ProcessEnv = process.env): string | undefined {
  const endings = process.platform === "win32" ? [...(env.PATHEXT ?? ".EXE;.CMD").split(";"), ""] : [""];
  // Windows allows quotes around a folder.
  const folders = (env.PATH ?? "")
    .split(delimiter)
    .map((folder) => folder.replace(/^"(.*)"$/, "$1"))
    .filter((folder) => isAbsolute(folder));
  const places = basename(name) === name ? folders.map((folder) => join(folder, name)) : [resolve(name)];
  return places.flatMap((place) => endings.map((ending) => place + ending)).find(isProgram);
}
