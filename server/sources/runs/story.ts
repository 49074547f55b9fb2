// One stint as events: its lines of the transcript, made to agree with what the ledger says of its end. Pure.
import type { Event } from "../../model/event.ts";
import { plain } from "../../text/plain.ts";
import { type Mark, type Stint, isOpen } from "./stints.ts";
import type { Transcript } from "./transcript.ts";

export interface Story {
  stint: Stint;
  /** They belong to no thread yet. */
  events: Event[];
  /** When it last gave a sign of life. Infinity while it is at work. */
  until: number;
  /** Ends what it asked of a person, once that is moot. */
  closer?: Event;
  problem?: string;
}

function adviceFor({ isCheck }: Stint, run: string, isLost: boolean): string {
  if (isCheck) return `Have it checked again: \`foreman verify ${run}\`.`;
  if (isLost) return `Go on with \`foreman run resume ${run}\`, or end it with \`foreman run stop ${run}\`.`;
  return `See why with \`foreman run logs ${run}\`. Go on with \`foreman run resume ${run}\`, or let it go with \`foreman run clean ${run}\`.`;
}

export function storyOf(stint: Stint, transcript: Transcript, isLost: boolean, ledger: string): Story {
  const { opened, next, last, ended, closed, isCheck, settledAt, inWorkflow } = stint;
  const run = { id: plain(stint.run.run), isCheck, settledAt, inWorkflow };
  const common = { thread: "", run, onLocalMachine: true, stored: "" };
  const events = transcript.entries
    .filter(({ at }) => at >= opened.at && at < (next?.at ?? Infinity))
    .map((entry): Event => ({ ...entry, ...common }));
  const [first] = events;
  if (first && transcript.hasRolled && first.id === transcript.entries[0]?.id && first.by !== "person")
    first.afterGap = true;
  const missing = !first && ended?.wasHeard && !transcript.hasRolled;
  const problem = transcript.problem ?? (missing ? `the transcript of ${run.id} is missing` : undefined);

  const final = events.findLast(({ by }) => by !== "product");
  const hasEnded = final?.kind === "end" || final?.kind === "error";
  const isAtWork = isOpen(stint) && !isLost;
  const until = events.reduce((latest, { at, changedAt }) => Math.max(latest, changedAt ?? at ?? 0), last.at);
  const rowOf = ({ seq, at }: Mark, more: Pick<Event, "kind" | "by"> & Partial<Event>): Event => ({
    ...common,
    id: `row ${seq}`,
    at,
    status: "done",
    text: "",
    path: ledger,
    line: seq,
    ...more,
  });

  if (isAtWork) {
    // Only a line of its own ends a turn, so after anything else there is more to come.
    if (final?.by === "bot" && !hasEnded && !(final.kind === "approval" && final.status === "open"))
      final.midTurn = true;
  } else {
    // Nobody is left to take an answer.
    for (const event of events)
      if (event.kind === "approval" && event.status === "open")
        Object.assign(event, { status: "dismissed", changedAt: until });
    const failure = isLost ? `${isCheck ? "verify" : "its supervisor"} died` : ended?.failure;
    if (failure !== undefined && (isLost || final?.kind !== "error"))
      events.push(rowOf(last, { kind: "error", by: "bot", text: plain(failure), at: until, isLoss: isLost }));
    else if (final && !hasEnded) events.push(rowOf(last, { kind: "end", by: "bot", at: until }));
  }

  // An error stands until the run itself goes on or is put away, whatever else its member does.
  let movedOnAt = closed?.at;
  for (const event of events.toReversed()) {
    if (event.kind === "error")
      Object.assign(event, { changedAt: movedOnAt, advice: adviceFor(stint, run.id, isLost) });
    if (event.by !== "product") movedOnAt = event.at ?? movedOnAt;
  }
  const closer = closed && rowOf(closed, { kind: "end", by: "person" });
  return { stint, events, until: isAtWork ? Infinity : until, closer, problem };
}
