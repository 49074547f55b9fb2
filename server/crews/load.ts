import { readdirSync } from "node:fs";
import { join } from "node:path";
import { codeOf } from "../errors.ts";
import { listProblems, quote } from "../files/problems.ts";
import type { Declared, Problem } from "../model/crew.ts";
import { readCrewFile, unreadable } from "./crew-file.ts";
import { crossCheck } from "./cross-check.ts";

const FOLDER = "crews";

/** Editors and file managers mark their lock and backup files with a leading `.`, `#` or `~`, or another ending. */
export const isCrewFile = (name: string): boolean => /\.ya?ml$/i.test(name) && !/^[.#~]/.test(name);

/** Notepad and TextEdit add an ending of their own, which the file manager then hides. */
function misnamed(name: string): Problem[] {
  const meant = name.replace(/\.(?:txt|rtf)$/i, "");
  if (meant === name || !isCrewFile(meant)) return [];
  const message = `This file is not read, because of its ending. Save it as plain text, named ${quote(meant)}.`;
  return [{ file: `${FOLDER}/${name}`, line: 1, column: 1, severity: "warning", message }];
}

/**
 * Every crew in the workspace, in the order of the files' names, and every problem with them.
 * Bad content and unreadable files never throw. `timezone` is for crews that name none.
 */
export function loadCrews(root: string, timezone: string): Declared {
  let names: string[];
  try {
    names = readdirSync(join(root, FOLDER), { withFileTypes: true })
      .filter((entry) => !entry.isDirectory())
      .map((entry) => entry.name);
  } catch (error) {
    return { crews: [], problems: codeOf(error) === "ENOENT" ? [] : [unreadable(FOLDER, error)] };
  }
  const files = names
    .filter(isCrewFile)
    .sort()
    .map((name) => readCrewFile(root, `${FOLDER}/${name}`, timezone));
  crossCheck(files);
  return {
    crews: files.filter(({ problems }) => problems.every((p) => p.severity !== "error")).map(({ crew }) => crew),
    problems: [...files.flatMap(({ problems }) => listProblems(problems)), ...names.flatMap(misnamed)],
  };
}
