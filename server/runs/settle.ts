// Sends that a crash or a silent host left open. They are settled by looking for their marker.
import { isInFlight } from "../account/in-flight.ts";
import { type Run, runsIn } from "../folds/runs.ts";
import { type Tracked, effectEntry, effectsIn, isSettled } from "../ledger/effects.ts";
import { RUN_ROWS } from "../ledger/kinds.ts";
import type { Event } from "../model/event.ts";
import { MINUTE } from "../model/time.ts";
import type { Outcome } from "../model/write.ts";
import type { Crewroom } from "./chat.ts";
import { isMarked, reviewMarker, runMarker } from "./messages.ts";

/** A message that has not shown by now never will. */
const GIVE_UP_AFTER = 10 * MINUTE;

export function openSends({ run, send, requests }: Run): { effect: Tracked; marker: string }[] {
  const sends = [
    { ...send, marker: runMarker(run) },
    ...requests.map((request) => ({ ...request.send, marker: reviewMarker(request.review) })),
  ];
  return sends.flatMap(({ tracked, marker }) => (tracked && !isSettled(tracked) ? { effect: tracked, marker } : []));
}

function outcomeOf({ startedAt }: Tracked, marker: string, events: Event[]): Outcome | undefined {
  if (events.some((event) => isMarked(event, marker))) return { state: "done", reason: "its marker is in the thread" };
  const mayHide = events.some(({ afterGap, at }) => afterGap && (at ?? Infinity) > startedAt);
  // Either way: a send stamped by a clock that ran ahead would otherwise stay open until that time came.
  return !mayHide && Math.abs(Date.now() - startedAt) > GIVE_UP_AFTER
    ? { state: "failed", reason: "its marker never appeared in the thread" }
    : undefined;
}

/** Settles what can be of the runs that `wanted` picks, and gives every run as it then stands. */
export async function settleRuns(room: Crewroom, wanted: (run: Run) => boolean): Promise<Run[]> {
  const { ledger } = room.session;
  const runs = runsIn(await ledger.rows(RUN_ROWS));
  const open = runs.filter(wanted).flatMap(openSends);
  for (const { effect: seen, marker } of open) {
    if (isInFlight(ledger.dataDir, seen)) continue;
    // Its sender may have finished since the ledger was read.
    const effect = effectsIn(await ledger.rows(RUN_ROWS)).get(seen.effect) ?? seen;
    if (isSettled(effect)) continue;
    if (effect.state === "executing")
      await ledger.append(
        effectEntry({ ...effect, state: "uncertain", reason: "foreman ended before it saw the outcome" }),
      );
    const events = await room.read(effect.id ?? "");
    const outcome = Array.isArray(events) ? outcomeOf(effect, marker, events) : undefined;
    if (outcome) await ledger.append(effectEntry({ ...effect, ...outcome }));
  }
  return open.length > 0 ? runsIn(await ledger.rows(RUN_ROWS)) : runs;
}
