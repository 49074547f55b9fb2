// An attempt by a hosted bot. Its result is its reply, and nothing marks the end of its turn.
import { setTimeout as sleep } from "node:timers/promises";
import { type Run, runIn } from "../folds/runs.ts";
import type { Attempt } from "../folds/workflows.ts";
import { type Event, isMessage } from "../model/event.ts";
import { MINUTE, SECOND, duration } from "../model/time.ts";
import { type Crewroom, openCards, openCrewroom } from "../runs/chat.ts";
import { dispatch } from "../runs/dispatch.ts";
import { evidenceFor } from "../runs/evidence.ts";
import { settleRuns } from "../runs/settle.ts";
import { verifyRun } from "../runs/verify.ts";
import { oneLine } from "../text/plain.ts";
import { acknowledges, announcesWork, findAsk, findClaim } from "../wording/index.ts";
import { openSession } from "../workspace/session.ts";
import { orderFor } from "./briefing.ts";
import {
  type Flow,
  type Setback,
  type Unit,
  attemptEntry,
  isReviewed,
  isSetback,
  reread,
  runOf,
  write,
} from "./flow.ts";
import { checkOptionsOf, setbackIn } from "./local-check.ts";
import { deadlineOf } from "./local-work.ts";

export interface Replied {
  reply: string;
  /** Where its last message stands. */
  path: string;
}

/** A reply that claims nothing is taken as whole once this long has brought no more. */
const SETTLES = 20 * SECOND;
const FIRST_PAUSE = 250;
const LONGEST_PAUSE = 15 * SECOND;

/** What the chat comes to, if it has come to anything. */
function outcomeIn(run: Run, { phase }: Unit, said: Event[], quietMs: number): Replied | Setback | undefined {
  const own = said.slice(said.findLastIndex(({ by }) => by === "person") + 1);
  const last = own.at(-1);
  const asks = (words: string): Setback => ({
    kind: "asks",
    reason: `${run.name} waits for an answer in its chat: “${oneLine(words, 200)}”`,
  });
  const [card] = openCards(said);
  if (card) return asks(card.text);
  if (last?.kind === "error" && last.status !== "open")
    return { reason: `${run.name} ended in an error: ${last.text}`, redo: "afresh" };
  if (!last || !isMessage(last) || last.status === "open" || announcesWork(last.text) || acknowledges(last.text))
    return undefined;
  const question = findAsk(last.text);
  if (quietMs < SETTLES && (question || !findClaim(last.text))) return undefined;
  if (question && !phase.approval) return asks(question);
  const reply = said.filter((event) => isMessage(event) && !event.to).map(({ text }) => text);
  return { reply: reply.join("\n\n"), path: `${last.path}:${last.line}` };
}

/** A stall sends nothing again: the bot may only be slow, and the task may not be safe to do twice. */
async function awaitReply(flow: Flow, room: Crewroom, unit: Unit, run: Run): Promise<Replied | Setback> {
  const began = performance.now();
  const { stallMinutes = flow.shop.config.stallMinutes } = room.find(run.id).declared?.thresholds ?? {};
  const deadline = deadlineOf(unit) ?? Infinity;
  let [gist, changedAt] = ["", began];
  for (let pause = FIRST_PAUSE; !(await reread(flow)).state.cancelled; pause = Math.min(LONGEST_PAUSE, pause * 1.6)) {
    const events = await room.read(run.id);
    const now = performance.now();
    if (Array.isArray(events)) {
      const said = evidenceFor(run, events);
      const seen = JSON.stringify([said.length, said.at(-1)?.status, said.at(-1)?.text]);
      if (seen !== gist) [gist, changedAt] = [seen, now];
      const outcome = outcomeIn(run, unit, said, now - changedAt);
      if (outcome) return outcome;
    }
    const unread = "error" in events ? `, and its chat could not be read: ${events.error}` : "";
    if (now - began >= deadline)
      return { kind: "stall", reason: `${run.name} has given no result in ${duration(deadline)}${unread}` };
    if (now - changedAt >= Math.max(stallMinutes * MINUTE, SETTLES + pause))
      return { kind: "stall", reason: `${run.name} has been silent for ${duration(now - changedAt)}${unread}` };
    await sleep(Math.min(pause, began + deadline - now));
  }
  return { reason: "it was cancelled" };
}

export async function tryHosted(flow: Flow, unit: Unit, attempt: Attempt): Promise<Replied | Setback> {
  const { shop } = flow;
  const room = await openCrewroom(await openSession(shop.workspace));
  const id = runOf(flow, attempt.run)?.run ?? (await dispatch(room, orderFor(flow, unit, attempt))).run;
  // The same task may turn out to have arrived before. That run is then this attempt, or a retry would send it again.
  if (id !== attempt.run) await write(flow, { ...attemptEntry(flow, { phase: attempt.phase }), run: id });
  const run = runIn(await settleRuns(room, (each) => each.run === id), id);
  if (run.send.state === "failed")
    return { reason: `the task did not reach ${run.name}: ${run.send.reason}`, redo: "afresh" };
  if (run.send.state !== "done")
    return { kind: "asks", reason: `it is uncertain whether the task reached ${run.name}: ${run.send.reason}` };
  shop.say(`${run.name} has the task, as run ${id}.`);
  const outcome = await awaitReply(flow, room, unit, run);
  if (isSetback(outcome) || !isReviewed(unit.phase) || run.verdicts.at(-1)?.verdict === "approve") return outcome;
  return (
    setbackIn(
      await verifyRun({ ...shop, open: () => openSession(shop.workspace) }, run, [], await checkOptionsOf(flow, unit)),
    ) ?? outcome
  );
}
