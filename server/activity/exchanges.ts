// Two bots answering each other, with no person between.
import { type Event, isMessage } from "../model/event.ts";
import { MINUTE } from "../model/time.ts";
import { isPass } from "../wording/index.ts";
import { isFromPerson, peersOf } from "./calls.ts";
import type { Bot } from "./scene.ts";
import { gapBetween, isOwn } from "./turns.ts";

export interface Exchange {
  peer: string;
  /** The first bubble of each side's go. */
  events: Event[];
  endedAt?: number | null;
}

/** A pause this long starts a new exchange. */
const PAUSE = 30 * MINUTE;

/** The bots that a message speaks to, by name or by following their post. */
function listenersOf(bot: Bot, event: Event): string[] {
  const replied = bot.scene.audiences.get(event)?.replyTo?.author;
  return replied ? [replied.id] : peersOf(bot, event);
}

/** What shows that `bot` has left the exchange: a person's word to it, or its own to a person or after a pause. */
function leftBy(bot: Bot | undefined, last: Event): Event | undefined {
  if (!bot) return undefined;
  const start = bot.timeline.findLastIndex((event) => event === last || (gapBetween(last, event) ?? 1) < 0);
  return bot.timeline.slice(start + 1).find((event) => {
    if (!isOwn(bot, event)) return isFromPerson(bot, event);
    return isMessage(event) && (listenersOf(bot, event).length === 0 || (gapBetween(last, event) ?? 0) >= PAUSE);
  });
}

function personSpokeTo(peer: Bot | undefined): (from: Event, to: Event) => boolean {
  const times = peer?.thread.events.flatMap((event) => (event.by === "person" ? (event.at ?? []) : [])) ?? [];
  return (from, to) => times.some((time) => time > (from.at ?? Infinity) && time <= (to.at ?? 0));
}

/** Those of `length` goes or more that last, or that ended this shift. */
export function exchangesOf(bot: Bot, length: number): Exchange[] {
  const { bots, audiences, from } = bot.scene;
  const all: { peer: string; events: Event[]; last: Event }[] = [];
  const open = new Map<string, (typeof all)[number]>();
  const interruptions = new Map<string, ReturnType<typeof personSpokeTo>>();
  for (const event of bot.timeline) {
    if (event.by === "person" && (isFromPerson(bot, event) || audiences.has(event))) open.clear();
    if (!isMessage(event) || !event.author || (!event.to && !audiences.has(event)) || isPass(event.text)) continue;
    const listeners = listenersOf(bot, event);
    for (const peer of isOwn(bot, event) ? listeners : listeners.includes(bot.id) ? [event.author.id] : []) {
      if (!interruptions.has(peer)) interruptions.set(peer, personSpokeTo(bots.get(peer)));
      let exchange = open.get(peer);
      if (
        !exchange ||
        (gapBetween(exchange.last, event) ?? 0) >= PAUSE ||
        interruptions.get(peer)?.(exchange.last, event)
      ) {
        const opening = audiences.get(event)?.replyTo ?? event;
        all.push((exchange = { peer, events: [opening], last: opening }));
        open.set(peer, exchange);
      }
      if (exchange.last.author?.id !== event.author.id) exchange.events.push(event);
      exchange.last = event;
    }
  }
  return all
    .filter(({ events }) => events.length >= length)
    .map(({ peer, events, last }) => {
      const ends = [leftBy(bot, last), leftBy(bots.get(peer), last)].filter((event) => event !== undefined);
      return { peer, events, endedAt: ends.toSorted((a, b) => gapBetween(b, a) ?? 0)[0]?.at };
    })
    .filter(({ endedAt }) => endedAt === undefined || (endedAt ?? 0) >= from);
}
