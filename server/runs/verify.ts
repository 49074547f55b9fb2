// What is to be checked, and by whom.
import { ForemanError, refuse } from "../errors.ts";
import { type Diff, type Run, runIn } from "../folds/runs.ts";
import { getBlob } from "../ledger/blobs.ts";
import type { Ledger } from "../ledger/ledger.ts";
import type { Event } from "../model/event.ts";
import type { SpecView } from "../spec/list.ts";
import { oneLine } from "../text/plain.ts";
import type { Session } from "../workspace/session.ts";
import { localMember } from "../workspace/site.ts";
import { type Crewroom, type Member, openCrewroom } from "./chat.ts";
import { claimEvidence, evidenceFor } from "./evidence.ts";
import { newRunId } from "./ids.ts";
import { type DiffReview, type Review, diffMessage, reviewMessage } from "./messages.ts";
import { startedEntry } from "./order.ts";
import { type VerifyOptions, ask, lateVerdict } from "./review.ts";
import { settleRuns } from "./settle.ts";
import { type Verified, record, specOf } from "./verdict.ts";

/** The one named; or else a live declared checker, from the worker's crew if it has one; or the one last asked. */
function checkerFor({ members, find, crews }: Crewroom, worker: string, named: string | undefined, run?: Run): Member {
  const crew = (members.find(({ id }) => id === worker)?.declared ?? localMember({ crews }, run?.name ?? ""))?.crew;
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

const showing = (review: Review) => (token: string, maxBytes: number) => reviewMessage(token, review, maxBytes);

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
  const message = showing({ worker: run.name, spec, task, evidence });
  return ask(room, checker, { run: id, spec: run.spec, message, through, rows: [] }, options);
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
  const message = showing({ worker: worker.name, evidence });
  return ask(room, checker, { run, message, through: latestIn(evidence, 0), rows }, options);
}

interface Account {
  ledger: Ledger;
  open: () => Promise<Session>;
}

/** An account that cannot be read is a check that could not run. */
async function withAccount(
  account: Account,
  { run, spec }: Run,
  { now }: VerifyOptions,
  check: (room: Crewroom) => Promise<Verified>,
): Promise<Verified> {
  const room = await account
    .open()
    .then(openCrewroom)
    .catch((error: unknown) => {
      if (error instanceof ForemanError && error.exitCode === 2) return error;
      throw error;
    });
  if (!(room instanceof ForemanError)) return check(room);
  const reason = `the account could not be read: ${room.message}. ${room.fix}`;
  return record(account.ledger, { run, spec, checker: "no checker", now }, reason);
}

export function verifyRun(account: Account, run: Run, list: SpecView[], options: VerifyOptions): Promise<Verified> {
  const spec = specOf(run, list);
  return withAccount(account, run, options, (room) =>
    run.effect === undefined ? checkClaim(room, run.id, options) : checkRun(room, run.run, spec, options),
  );
}

/** A hosted checker on a local run. A late answer counts only if it was shown this very diff. */
export function verifyDiff(
  account: Account,
  seen: Run,
  { review, diff }: { review: DiffReview; diff: Diff },
  options: VerifyOptions,
): Promise<Verified> {
  return withAccount(account, seen, options, async (room) => {
    const run = runIn(await settleRuns(room, (each) => each.run === seen.run), seen.run);
    const checker = checkerFor(room, run.id, options.checker, run);
    const unanswered = run.unanswered.filter(
      (request) => request.diff?.tree === diff.tree && request.diff.base === review.base,
    );
    const message = (token: string, maxBytes: number) => diffMessage(token, review, maxBytes);
    return (
      (await lateVerdict(room, { ...run, unanswered }, options)) ??
      ask(room, checker, { run: run.run, spec: run.spec, message, diff, through: Date.now(), rows: [] }, options)
    );
  });
}

export const verifyClaim = async (session: Session, reference: string, options: VerifyOptions): Promise<Verified> =>
  checkClaim(await openCrewroom(session), reference, options);
