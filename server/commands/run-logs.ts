import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { refuse } from "../errors.ts";
import { isLocked } from "../files/lock.ts";
import { MIB, readText } from "../files/text.ts";
import { localRun } from "../folds/present-runs.ts";
import { checkLog, patchFile, reviewDir, runDir, runLock } from "../folds/run-files.ts";
import { type Logged, logReader } from "../folds/run-log.ts";
import { Ledger } from "../ledger/ledger.ts";
import { fixtureBanner, penOf } from "../terminal/parts.ts";
import { logLines } from "../terminal/run-log.ts";
import { terminalOf } from "../terminal/style.ts";
import { plainDeep } from "../text/plain.ts";
import { type Flags, requireWorkspace } from "./context.ts";
import { tell } from "./tell.ts";

interface LogFlags extends Flags {
  follow?: boolean;
  diff?: boolean;
  check?: boolean;
  review?: boolean;
}

const PAUSE = 150;

async function follow(flags: LogFlags, read: () => Promise<Logged[]>, isHeld: () => boolean): Promise<number> {
  const pen = penOf(terminalOf(process.stdout));
  const write = (lines: string[]) => process.stdout.write(lines.map((line) => `${line}\n`).join(""));
  if (!flags.json) write(fixtureBanner(flags.demo ?? false, pen));
  for (let goesOn = true; goesOn; await sleep(goesOn ? PAUSE : 0)) {
    goesOn = isHeld();
    const entries = plainDeep(await read());
    write(flags.json ? entries.map((entry) => JSON.stringify(entry)) : logLines(entries, pen));
  }
  return 0;
}

export async function run(flags: LogFlags, typed: string): Promise<number> {
  const { dataDir } = await requireWorkspace(flags);
  const { run: id } = await localRun({ ledger: new Ledger(dataDir) }, typed);
  if (flags.diff || flags.check) {
    const path = flags.diff ? patchFile(dataDir, id) : checkLog(dataDir, id);
    if (!existsSync(path))
      throw refuse(
        `${id} has no ${flags.diff ? "diff" : "check output"} yet`,
        [],
        flags.diff ? "It is kept when the run ends." : "`verify` keeps it, if a --verify command is pinned.",
      );
    return tell(flags, { run: id, path, text: readText(path, 64 * MIB) }, ({ text }) => [
      [text.trimEnd() || "It is empty."],
    ]);
  }
  const read = logReader(flags.review ? reviewDir(dataDir, id) : runDir(dataDir, id));
  if (flags.follow) return follow(flags, read, () => isLocked(runLock(dataDir, id)));
  return tell(flags, { run: id, entries: await read() }, ({ entries }, pen) => [
    entries.length > 0 ? logLines(entries, pen) : ["Nothing has been said yet."],
  ]);
}
