import { join, posix } from "node:path";
import { readCrewFile } from "../crews/crew-file.ts";
import { loadCrews } from "../crews/load.ts";
import { workflowFiles } from "../crews/workflows.ts";
import { explain } from "../errors.ts";
import { readWritten } from "../files/problems.ts";
import { type Scan, scanCrewFile, scanInstructions } from "./scan.ts";

export interface Lint extends Scan {
  /** Those that were scanned. */
  files: string[];
}

/** What lint and packs ask of a crew does not depend on the zone of its schedules. */
export const ANY_ZONE = "UTC";

/** Every crew file under `root`, broken ones too. */
export function crewFilesIn(root: string): string[] {
  const { crews, problems } = loadCrews(root, ANY_ZONE);
  return [...new Set([...crews, ...problems].map(({ file }) => file))].sort();
}

export function instructionFilesOf(root: string, crewFiles: string[]): string[] {
  const bots = crewFiles.flatMap((file) => readCrewFile(root, file, ANY_ZONE).crew.bots);
  return [...new Set(bots.flatMap(({ instructionsFile }) => instructionsFile ?? []))];
}

/** A file that cannot be read gives nothing here: loading its crew reports it as an error. */
export function textOf(path: string): string | undefined {
  try {
    return readWritten(path);
  } catch (error) {
    explain(error);
    return undefined;
  }
}

export const joinLints = (lints: Lint[]): Lint => ({
  files: lints.flatMap(({ files }) => files),
  findings: lints.flatMap(({ findings }) => findings),
  approvals: lints.flatMap(({ approvals }) => approvals),
});

/** Scans the crews and workflows in `folder` of the workspace, and the instruction files that they name. */
export function lintCrews(workspaceRoot: string, folder = ""): Lint {
  const root = join(workspaceRoot, folder);
  const scanning = (scan: typeof scanCrewFile) => (file: string) => {
    const [text, shown] = [textOf(join(root, file)), posix.join(folder, file)];
    return text === undefined ? [] : { files: [shown], ...scan(shown, text) };
  };
  const crewFiles = crewFilesIn(root);
  return joinLints([
    ...crewFiles.flatMap(scanning(scanCrewFile)),
    ...instructionFilesOf(root, crewFiles).flatMap(scanning(scanInstructions)),
    ...workflowFiles(root).files.flatMap(scanning(scanCrewFile)),
  ]);
}
