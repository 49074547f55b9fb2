// What is to be checked, and by whom.
import { ForemanError, refuse } from "../errors.ts";
import { getBlob } from "../ledger/blobs.ts";
import type { Event } from "../model/event.ts";
import type { SpecView } from "../spec/list.ts";
import { oneLine } from "../text/plain.ts";
import type { Session } from "../workspace/session.ts";
import { type Crewroom, type Member, openCrewroom } from "./chat.ts";
import { newRunId } from "./deliver.ts";
import { startedEntry } from "./dispatch.ts";
import { claimEvidence, evidenceFor } from "./evidence.ts";
import { type Run, runIn, runsIn } from "./fold.ts";
import { type VerifyOptions, ask, lateVerdict } from "./review.ts";
import { settleRuns } from "./settle.ts";
import { type Verified, record } from "./verdict.ts";

/** The one named; or else a live declared checker, from the worker's crew if it has one; or the one last asked. */
function checkerFor({ members, find }: Crewroom, worker: string, named: string | undefined, run?: Run): Member {
  const crew = members.find(({ id }) => id === worker)?.declared?.crew;
  const checkers = members.filter(({ id, declared }) => id !== worker && declared?.role === "checker");
  const usual =
    checkers.find(({ declared }) => declared?.crew === crew) ??
    checkers[0] ??
    members.find(({ id }) => id === run?.requests.at(-1)?.id);
  const checker = named === undefined ? usual : find(named);
  if (!checker)
    throw refuse(
      "there is no checker on the account other than the worker",
      [],
      "Declare a bot with `role: checker` and apply it, or name one with --checker.",
    );
  if (checker.id === worker)
    throw refuse(
      `${checker.name} did the work, and no bot gives its own verdict`,
      [],
      "Name another bot with --checker.",
    );
  return checker;
}

function specOf({ run, spec, pin }: Run, list: SpecView[]): SpecView | undefined {
  const entry = list.find(({ id }) => id === spec);
  if (spec === undefined || entry?.pin === pin) return entry;
  throw refuse(`spec entry ${spec} is not what ${run} was given`, [], "Put spec.json back with git.");
}

const latestIn = (evidence: Event[], floor: number) =>
  evidence.reduce((latest, { at }) => Math.max(latest, at ?? 0), floor);

async function checkRun(room: Crewroom, id: string, spec: SpecView | undefined, options: VerifyOptions) {
  const { ledger } = room.session;
  const runs = await settleRuns(room, ({ run }) => run === id);
  const run = runIn(runs, id);
  const checker = checkerFor(room, run.id, options.checker, run);
  const partial = (reason: string) =>
    record(ledger, { run: id, spec: run.spec, checker: checker.name, now: options.now }, reason);
  if (run.send.state !== "done")
    return partial(`the task is not known to have reached ${run.name}: ${run.send.reason ?? "it is still being sent"}`);

  const late = await lateVerdict(room, run, options);
  if (late) return late;
  const readAt = Date.now();
  const events = await room.read(run.id);
  if ("error" in events) return partial(`the chat of ${run.name} could not be read: ${events.error}`);
  const evidence = evidenceFor(run, events);
  // An approval of this run must not cover what the worker claims of a later one.
  const isFollowed = runs.some((other) => other.id === run.id && other.seq > run.seq && other.effect !== undefined);
  const through = latestIn(evidence, isFollowed ? Date.parse(run.at) : readAt);
  const task = String(getBlob(ledger.dataDir, run.blob));
  return ask(room, checker, { run: id, worker: run.name, spec, task, evidence, through, rows: [] }, options);
}

/** A claim that came from no run gets a run of its own, which sends no task. */
async function checkClaim(room: Crewroom, reference: string, options: VerifyOptions): Promise<Verified> {
  const worker = room.find(reference);
  const isOurs = (run: Run) => run.id === worker.id && run.effect === undefined;
  const earlier = (await settleRuns(room, isOurs)).findLast(isOurs);
  const checker = checkerFor(room, worker.id, options.checker, earlier);
  const late = earlier && (await lateVerdict(room, earlier, options));
  if (late) return late;

  const { claim, evidence } = await claimEvidence(room, worker, options.now);
  const task = `Its claim: ${claim}`;
  const isAgain = earlier?.task === oneLine(task, 200) && earlier.verdicts.at(-1)?.verdict !== "approve";
  const run = isAgain ? earlier.run : newRunId();
  const rows = isAgain ? [] : [startedEntry(run, worker, task, room.session.ledger.dataDir)];
  return ask(room, checker, { run, worker: worker.name, evidence, through: latestIn(evidence, 0), rows }, options);
}

export async function verifyRun(
  session: Session,
  id: string,
  list: SpecView[],
  options: VerifyOptions,
): Promise<Verified> {
  const run = runIn(runsIn(await session.ledger.rows()), id);
  const spec = specOf(run, list);
  const room = await openCrewroom(session).catch((error: unknown) => {
    if (error instanceof ForemanError && error.exitCode === 2) return error;
    throw error;
  });
  if (room instanceof ForemanError) {
    const subject = { run: run.run, spec: run.spec, checker: "no checker", now: options.now };
    return record(session.ledger, subject, `the account could not be read: ${room.message}. ${room.fix}`);
  }
  return run.effect === undefined ? checkClaim(room, run.id, options) : checkRun(room, run.run, spec, options);
}

export const verifyClaim = async (session: Session, reference: string, options: VerifyOptions): Promise<Verified> =>
  checkClaim(await openCrewroom(session), reference, options);
