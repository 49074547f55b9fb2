import { refuse } from "../errors.ts";
import { RUN_ROWS } from "../ledger/kinds.ts";
import type { Ledger } from "../ledger/ledger.ts";
import { withLiveness } from "./run-files.ts";
import { type LocalRun, type Run, isLocalRun, runIn, runsIn } from "./runs.ts";

export async function localRun({ ledger }: { ledger: Ledger }, id: string): Promise<LocalRun> {
  const run = runIn(runsIn(await ledger.rows(RUN_ROWS)), id);
  if (isLocalRun(run)) return run;
  throw refuse(`${run.run} is a run of the hosted bot ${run.name}`, [], "This command is for local runs.");
}

/** Every run, with those marked whose supervisor died. One that only just ended has its last row by the second reading. */
export async function presentRuns(ledger: Ledger): Promise<Run[]> {
  const read = async () => runsIn(await ledger.rows(RUN_ROWS)).map((run) => withLiveness(ledger.dataDir, run));
  const runs = await read();
  const lost = new Set(runs.filter(({ isLost }) => isLost).map(({ run }) => run));
  return lost.size > 0 ? (await read()).map((run) => (lost.has(run.run) ? run : { ...run, isLost: false })) : runs;
}
