// Work that a bot has taken on or been given, and after which nothing more was heard from it for a time.
import { groupBy, once } from "../model/collections.ts";
import { type Event, isCard } from "../model/event.ts";
import { isOnThisMachine } from "../model/observation.ts";
import { MINUTE } from "../model/time.ts";
import { ordersWork } from "../wording/index.ts";
import { callsOf, callsOff, expectsWork } from "./calls.ts";
import { repeatsOf } from "./repeats.ts";
import type { Bot } from "./scene.ts";
import { type Turn, bodyOf, isOwn, onlyAcknowledges, onlyAnnounces, turnsOf } from "./turns.ts";
import { givesWork } from "./waits.ts";

export type WorkKind =
  | "request"
  | "streaming"
  | "tool"
  | "answered"
  | "announced"
  | "failed"
  | "error"
  | "running"
  | "retrying";

export interface OpenWork {
  kind: WorkKind;
  event: Event;
  since: number;
  /** What was heard next, if anything. */
  relief?: Event;
}

/** An answer seen this long after the turn's last bubble came after it: no poll lags that far. */
const SEEN_LATER = 6 * MINUTE;

/** Nothing marks the end of a turn, and a bot at work goes on from a failed tool call within this many minutes. */
const RECOVERS_WITHIN = 3;

/** The minutes for which work of a kind may stay open. */
export function minutesFor({ thresholds: { stallMinutes } }: Bot, kind: WorkKind): number {
  if (kind === "error") return 0;
  return kind === "failed" || kind === "retrying" ? Math.min(RECOVERS_WITHIN, stallMinutes) : stallMinutes;
}

/** The calls on a bot, by the event that came next. */
const promptsOf = once((bot: Bot) => groupBy(callsOf(bot).values(), ({ relief }) => `${relief?.thread} ${relief?.id}`));

/** "Got it." is all that a remark or a standing rule needs, but leaves an order still to be carried out. */
function onlyAccepts(bot: Bot, turn: Turn): boolean {
  if (!onlyAcknowledges(bot, turn)) return false;
  const calls = promptsOf(bot).get(`${turn.first.thread} ${turn.first.id}`) ?? [];
  return calls.some((call) => !call.shared && expectsWork(bot, call) && ordersWork(bodyOf(bot, call.event)));
}

/** A finished tool call leaves work open only if a reply was owed before it: a routine's run may post nothing. */
function isMidTask(bot: Bot, tool: Event): boolean {
  const calls = callsOf(bot);
  const cause = bot.timeline.slice(0, bot.timeline.lastIndexOf(tool)).findLast((event) => {
    const call = calls.get(event);
    return call ? callsOff(bot, event) || givesWork(bot, call) : isOwn(bot, event) && event.kind !== "tool";
  });
  if (!cause) return false;
  return isOwn(bot, cause) ? owedAfter(bot, cause, cause.at ?? 0) !== undefined : !callsOff(bot, cause);
}

/** The tool calls that it made last, with nothing said since. A local agent may run them side by side. */
export const lastCallsOf = once(({ activity }: Bot) =>
  activity.slice(activity.findLastIndex(({ kind }) => kind !== "tool") + 1),
);

/** A local log marks the end of each turn, so after a call there is more to come. */
function owedAfterCalls(bot: Bot, event: Event): Omit<OpenWork, "relief"> {
  const calls = event === bot.activity.at(-1) ? lastCallsOf(bot) : [event];
  const pending = calls.findLast(({ status }) => status === "open");
  const since = calls.reduce((latest, { at, changedAt }) => Math.max(latest, changedAt ?? at ?? 0), 0);
  return { kind: pending && !event.run ? "running" : "tool", event: pending ?? event, since };
}

/** What the bot still owes when `event` is the last thing that it did. */
function owedAfter(bot: Bot, event: Event, at: number): Omit<OpenWork, "relief"> | undefined {
  const owed = (kind: WorkKind, about = event) => ({ kind, event: about, since: about.changedAt ?? at });
  // A run's error is not relieved by the next run, so `stall` follows it apart.
  if (event.kind === "end" || (event.kind === "error" && event.run)) return undefined;
  if (event.kind === "error") return owed(event.status === "open" ? "retrying" : "error");
  if (isOnThisMachine(bot.agent) && event.kind === "tool") return owedAfterCalls(bot, event);
  if (event.midTurn) return owed("announced");
  // A call that fails over and over is a loop, and its turn is still going.
  if (event.status === "failed") return owed(repeatsOf(bot).has(event) ? "tool" : "failed");
  if (event.kind === "tool") return event.status === "open" || isMidTask(bot, event) ? owed("tool") : undefined;
  if (event.kind === "text" && event.status === "open") return owed("streaming");
  const turn = turnsOf(bot).get(event);
  const card = turn?.events.findLast(isCard);
  if (card?.status === "answered" && (card === event || (card.changedAt ?? 0) - at > SEEN_LATER))
    return owed("answered", card);
  if (card && card.status !== "answered") return undefined;
  return turn && (onlyAnnounces(bot, turn) || onlyAccepts(bot, turn))
    ? { kind: "announced", event, since: at }
    : undefined;
}

/** What is open now, and what stayed open too long and ended this shift. Oldest first. */
export const workOf = once((bot: Bot): OpenWork[] => {
  // Its members do the work, and their cards show a silence.
  if (bot.agent.workflow) return [];
  const calls = callsOf(bot);
  const matters = (at: number, relief: Event | undefined, kind: WorkKind = "request") =>
    !relief || (relief.at !== null && relief.at >= bot.scene.from && relief.at - at >= minutesFor(bot, kind) * MINUTE);

  const work: OpenWork[] = [];
  let next: Event | undefined;
  for (const event of bot.timeline.toReversed()) {
    const { at } = event;
    const call = calls.get(event);
    if (isOwn(bot, event)) {
      const soonest = event.kind === "error" ? "error" : event.status === "failed" ? "failed" : undefined;
      const owed = at !== null && matters(at, next, soonest) ? owedAfter(bot, event, at) : undefined;
      if (owed) work.push({ ...owed, relief: next });
      next = event;
    } else if (call && event.by === "person") {
      if (callsOff(bot, event)) next = event;
      else if (at !== null && matters(at, call.relief) && givesWork(bot, call)) {
        work.push({ kind: "request", event, since: at, relief: call.relief });
      }
    }
  }
  return work.toReversed();
});
