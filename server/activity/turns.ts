import { once } from "../model/collections.ts";
import type { Routine } from "../model/crew.ts";
import { type Event, isCard, isMessage } from "../model/event.ts";
import { isOnThisMachine } from "../model/observation.ts";
import { MINUTE } from "../model/time.ts";
import { acknowledges, announcesWork } from "../wording/index.ts";
import type { Bot } from "./scene.ts";

/** A bot's bubbles in one chat, each under a minute after the last. */
export interface Turn {
  chat: string;
  events: Event[];
  first: Event;
  last: Event;
}

export const SAME_TURN = MINUTE;
/** With nothing else to go by, a bot that speaks again within this long is still at the same work. */
export const SAME_WORK = 30 * MINUTE;
/** A routine may post a little before it is due. */
export const EARLY_RUN = 10 * MINUTE;

/** A thread, or the direct messages to one peer. */
export const chatOf = (event: Event): string => (event.to ? `to ${event.to.id}` : event.thread);

export const isOwn = (bot: Bot, event: Event): boolean => event.author?.id === bot.id;

/** How long after `earlier` it came, or null if either has no time. */
export const gapBetween = (earlier: Event, later: Event): number | null =>
  earlier.at === null || later.at === null ? null : later.at - earlier.at;

/** Its messages this shift, wherever it sent them. */
export const sendsOf = once((bot: Bot) =>
  bot.activity.filter((event) => isMessage(event) && (event.at ?? 0) >= bot.scene.from),
);

/** The turn of each of a bot's messages. */
export const turnsOf = once((bot: Bot): Map<Event, Turn> => {
  const turns = new Map<Event, Turn>();
  const open = new Map<string, Turn>();
  for (const event of bot.timeline) {
    if (event.by === "person") open.delete(event.thread);
    if (!isOwn(bot, event) || !isMessage(event)) continue;
    const chat = chatOf(event);
    let turn = open.get(chat);
    if (turn && (gapBetween(turn.last, event) ?? 0) < SAME_TURN) {
      turn.events.push(event);
      turn.last = event;
    } else open.set(chat, (turn = { chat, events: [event], first: event, last: event }));
    turns.set(event, turn);
    // A local agent stands still at a card, so what it says next is a reply to the person's choice.
    if (isOnThisMachine(bot.agent) && isCard(event) && event.status !== "open") open.delete(chat);
  }
  return turns;
});

/** A message's words, without the mentions that it opens with. */
export const bodyOf = (bot: Bot, event: Event): string => bot.scene.audiences.get(event)?.body ?? event.text;

/** It promises work and delivers none. A file or a card in the turn is a delivery, unless more is promised after it. */
export function onlyAnnounces(bot: Bot, { events }: Turn): boolean {
  const words = events.slice(events.findLastIndex((event) => event.kind !== "text") + 1);
  return words.length > 0 && announcesWork(words.map((event) => bodyOf(bot, event)).join("\n"));
}

/** It says "Got it" or the like, and nothing else. */
export const onlyAcknowledges = (bot: Bot, { events }: Turn): boolean =>
  events.every((event) => event.kind === "text" && acknowledges(bodyOf(bot, event)));

function routineCameDue(bot: Bot, after: number, until: number): boolean {
  // The runs of an interval have no known times, but one of them falls in any stretch of its length.
  const cameDue = ({ schedule }: Routine) =>
    schedule.everyMs === undefined ? (schedule.previous(until) ?? 0) > after : until - after >= schedule.everyMs;
  return bot.declared?.routines.some(cameDue) ?? false;
}

/** Whether two turns are of one stretch of work, or the bot was woken anew. No entry marks a routine's run. */
export function sameStretch(bot: Bot, { last }: Turn, { first }: Turn): boolean {
  if (last.requestId && first.requestId) return last.requestId === first.requestId;
  if (last.at === null || first.at === null) return true;
  return first.at - last.at < SAME_WORK && !routineCameDue(bot, last.at, first.at);
}

/** Whether `next` carries on the work of `turn`. What was announced may take any time to come. */
export function continues(bot: Bot, turn: Turn, next: Turn): boolean {
  const byRequest = turn.last.requestId && next.first.requestId;
  return sameStretch(bot, turn, next) || (!byRequest && onlyAnnounces(bot, turn));
}
