import { existsSync, realpathSync } from "node:fs";
import { dirname, isAbsolute, relative, resolve, sep } from "node:path";
import { ForemanError } from "../errors.ts";
import { quote, readWritten } from "../files/problems.ts";

/** Instructions are sent to the account, so a crew must not be able to name a secret or a transcript as its own. */
function confine(root: string, path: string, written: string): string {
  const inside = relative(root, path);
  const steps = inside.toLowerCase().split(sep);
  const fix = "Keep the file beside the crew's own.";
  if (steps[0] === ".." || isAbsolute(inside))
    throw new ForemanError(`${quote(written)} leads outside the workspace`, fix);
  if (steps[0] === "data" || steps.includes(".git")) {
    throw new ForemanError(`${quote(written)} leads into data/ or .git, which are private`, fix);
  }
  return inside.replaceAll(sep, "/");
}

/** The text of an `instructions_file`, and its path from the workspace. Either slash divides folders. */
export function readInstructions(root: string, crewFile: string, written: string): { text: string; file: string } {
  const path = resolve(root, dirname(crewFile), written.replaceAll("\\", "/"));
  const file = confine(root, path, written);
  if (!existsSync(path)) {
    throw new ForemanError(`There is no file ${quote(file)}`, "Create it, or give its path from the crew's own file.");
  }
  const real = realpathSync.native(path);
  confine(realpathSync.native(root), real, written);
  return { text: readWritten(real).trim(), file };
}
