// What is to be checked, and by whom.
import { refuse } from "../errors.ts";
import { getBlob } from "../ledger/blobs.ts";
import type { SpecView } from "../spec/list.ts";
import { oneLine } from "../text/plain.ts";
import type { Crewroom, Member } from "./chat.ts";
import { newRunId } from "./deliver.ts";
import { startedEntry } from "./dispatch.ts";
import { claimEvidence, evidenceFor } from "./evidence.ts";
import { type Run, runIn } from "./fold.ts";
import { type Verified, type VerifyOptions, ask, lateAnswer, record } from "./review.ts";
import { settleRuns } from "./settle.ts";

/** The one named; or else a declared checker that is live, from the worker's own crew if it has one. */
function checkerFor({ members, find }: Crewroom, worker: string, named: string | undefined): Member {
  const crew = members.find(({ id }) => id === worker)?.declared?.crew;
  const checkers = members.filter(({ id, declared }) => id !== worker && declared?.role === "checker");
  const checker =
    named === undefined ? (checkers.find(({ declared }) => declared?.crew === crew) ?? checkers[0]) : find(named);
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

export async function verifyRun(
  room: Crewroom,
  id: string,
  list: SpecView[],
  options: VerifyOptions,
): Promise<Verified> {
  const run = runIn(await settleRuns(room, (each) => each.run === id.trim().toLowerCase()), id);
  if (run.effect === undefined) return verifyClaim(room, run.id, options);
  const spec = specOf(run, list);
  const checker = checkerFor(room, run.id, options.checker);
  const partial = (reason: string) =>
    record(room, { run: run.run, spec }, { checker: checker.name, now: options.now }, reason);
  if (run.send.state !== "done")
    return partial(`the task is not known to have reached ${run.name}: ${run.send.reason ?? "it is still being sent"}`);

  const late = await lateAnswer(room, run, spec, options);
  if (late) return late;
  const events = await room.read(run.id);
  if ("error" in events) return partial(`the chat of ${run.name} could not be read: ${events.error}`);
  const task = String(getBlob(room.session.ledger.dataDir, run.blob));
  return ask(
    room,
    checker,
    { run: run.run, worker: run.name, spec, task, evidence: evidenceFor(run, events), rows: [] },
    options,
  );
}

/** A claim that came from no run gets a run of its own, which sends no task. */
export async function verifyClaim(room: Crewroom, reference: string, options: VerifyOptions): Promise<Verified> {
  const worker = room.find(reference);
  const checker = checkerFor(room, worker.id, options.checker);
  const isOurs = (run: Run) => run.id === worker.id && run.effect === undefined;
  const earlier = (await settleRuns(room, isOurs)).findLast(isOurs);
  const late = earlier && (await lateAnswer(room, earlier, undefined, options));
  if (late) return late;

  const { claim, evidence } = await claimEvidence(room, worker, options.now);
  const task = `Its claim: ${claim}`;
  const again =
    earlier?.task === oneLine(task, 200) && earlier.verdicts.at(-1)?.verdict !== "approve" ? earlier.run : undefined;
  const run = again ?? newRunId();
  const rows = again ? [] : [startedEntry(run, worker, task, room.session.ledger.dataDir)];
  return ask(room, checker, { run, worker: worker.name, evidence, rows }, options);
}
