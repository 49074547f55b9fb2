import { explain } from "../errors.ts";
import { presentRuns } from "../folds/present-runs.ts";
import { type Run, isLocalRun, runIn } from "../folds/runs.ts";
import { Ledger } from "../ledger/ledger.ts";
import { type Crewroom, openCrewroom } from "../runs/chat.ts";
import { openSends, settleRuns } from "../runs/settle.ts";
import { detailOf, localDetailOf, rowOf } from "../runs/view.ts";
import { bullets } from "../terminal/parts.ts";
import { nextLines, runBlocks, runTable } from "../terminal/runs.ts";
import { type Flags, requireWorkspace } from "./context.ts";
import { sessionOf } from "./session.ts";
import { invocationOf, tell } from "./tell.ts";

/** The ledger alone can answer, so an account that cannot be read is only a warning. */
async function settled(
  flags: Flags,
  runs: Run[],
  wanted: (run: Run) => boolean,
): Promise<{ runs: Run[]; room?: Crewroom; warnings: string[] }> {
  try {
    const room = await openCrewroom(await sessionOf(flags));
    await settleRuns(room, wanted);
    return { room, runs: await presentRuns(room.session.ledger), warnings: [] };
  } catch (error) {
    return {
      runs,
      warnings: [`The account could not be read, so this is from the ledger alone: ${explain(error).error}`],
    };
  }
}

export async function list(flags: Flags): Promise<number> {
  const recorded = await presentRuns(new Ledger((await requireWorkspace(flags)).dataDir));
  const isOpen = (run: Run) => openSends(run).length > 0;
  const { runs, warnings } = recorded.some(isOpen)
    ? await settled(flags, recorded, isOpen)
    : { runs: recorded, warnings: [] };
  return tell(flags, { runs: runs.map(rowOf), warnings }, (shown, pen) => [
    runTable(shown.runs, pen),
    bullets(shown.warnings, pen, "!"),
  ]);
}

export async function show(flags: Flags, id: string): Promise<number> {
  const { dataDir } = await requireWorkspace(flags);
  const recorded = await presentRuns(new Ledger(dataDir));
  const wanted = runIn(recorded, id);
  if (isLocalRun(wanted))
    return tell(flags, { ...(await localDetailOf(wanted, dataDir)), warnings: [] }, (shown, pen) => [
      ...runBlocks(shown, pen),
      shown.local?.cleaned ? [] : nextLines(shown.run, shown.state, invocationOf(flags)),
    ]);
  const { runs, room, warnings } = await settled(flags, recorded, ({ run }) => run === wanted.run);
  const chat = await room?.read(wanted.id);
  if (chat && "error" in chat) warnings.push(chat.error);
  const detail = detailOf(runIn(runs, id), dataDir, Array.isArray(chat) ? chat : undefined);
  return tell(flags, { ...detail, warnings }, (shown, pen) => [
    ...runBlocks(shown, pen),
    bullets(shown.warnings, pen, "!"),
  ]);
}
