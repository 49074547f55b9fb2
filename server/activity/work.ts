// Work that a bot has taken on or been given, and after which nothing more was heard from it for a time.
import { once } from "../model/collections.ts";
import { type Event, isCard } from "../model/event.ts";
import { MINUTE } from "../model/time.ts";
import { callsOf, callsOff, expectsWork } from "./calls.ts";
import type { Bot } from "./scene.ts";
import { isOwn, onlyAnnounces, turnsOf } from "./turns.ts";

export type WorkKind = "request" | "streaming" | "tool" | "answered" | "announced" | "error";

export interface OpenWork {
  kind: WorkKind;
  event: Event;
  since: number;
  /** What was heard next, if anything. */
  relief?: Event;
}

/** An answer seen this long after the turn's last bubble came after it: no poll lags that far. */
const SEEN_LATER = 6 * MINUTE;

/** A finished tool call leaves work open only if a reply was owed before it: a routine's run may post nothing. */
function isMidTask(bot: Bot, tool: Event): boolean {
  const calls = callsOf(bot);
  const cause = bot.timeline.slice(0, bot.timeline.lastIndexOf(tool)).findLast((event) => {
    const call = calls.get(event);
    return call ? callsOff(bot, event) || expectsWork(bot, call) : isOwn(bot, event) && event.kind !== "tool";
  });
  if (!cause) return false;
  return isOwn(bot, cause) ? owedAfter(bot, cause, cause.at ?? 0) !== undefined : !callsOff(bot, cause);
}

/** What the bot still owes when `event` is the last thing that it did. */
function owedAfter(bot: Bot, event: Event, at: number): Omit<OpenWork, "relief"> | undefined {
  const owed = (kind: WorkKind, about = event) => ({ kind, event: about, since: about.changedAt ?? at });
  if (event.kind === "error") return owed("error");
  if (event.kind === "tool") return event.status === "open" || isMidTask(bot, event) ? owed("tool") : undefined;
  if (event.kind === "text" && event.status === "open") return owed("streaming");
  const turn = turnsOf(bot).get(event);
  const card = turn?.events.findLast(isCard);
  if (card?.status === "answered" && (card === event || (card.changedAt ?? 0) - at > SEEN_LATER))
    return owed("answered", card);
  if (card && card.status !== "answered") return undefined;
  return turn && onlyAnnounces(bot, turn) ? { kind: "announced", event, since: at } : undefined;
}

/** What is open now, and what stayed open for `stallMinutes` or more and ended this shift. Oldest first. */
export const workOf = once((bot: Bot): OpenWork[] => {
  const calls = callsOf(bot);
  const matters = (at: number, relief: Event | undefined) =>
    !relief ||
    (relief.at !== null && relief.at >= bot.scene.from && relief.at - at >= bot.thresholds.stallMinutes * MINUTE);

  const work: OpenWork[] = [];
  let next: Event | undefined;
  for (const event of bot.timeline.toReversed()) {
    const { at } = event;
    const call = calls.get(event);
    if (isOwn(bot, event)) {
      const owed = at !== null && matters(at, next) ? owedAfter(bot, event, at) : undefined;
      if (owed) work.push({ ...owed, relief: next });
      next = event;
    } else if (call && event.by === "person") {
      if (callsOff(bot, event)) next = event;
      else if (at !== null && matters(at, call.relief) && expectsWork(bot, call)) {
        work.push({ kind: "request", event, since: at, relief: call.relief });
      }
    }
  }
  return work.toReversed();
});
