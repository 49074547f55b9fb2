// Two bots answering each other, with no person between.
import { once } from "../model/collections.ts";
import { type Event, isMessage } from "../model/event.ts";
import { MINUTE } from "../model/time.ts";
import { isPass } from "../wording/index.ts";
import { isFromPerson, peersOf } from "./calls.ts";
import type { Bot } from "./scene.ts";
import { countWhile } from "./search.ts";
import { SAME_TURN, gapBetween, isOwn } from "./turns.ts";

export interface Exchange {
  peer: string;
  /** The first bubble of each turn. */
  events: Event[];
  endedAt?: number | null;
}

/** A pause this long starts a new exchange. */
const PAUSE = 30 * MINUTE;
/** More turns than this from one side, with none from the other, are a report and no trade. */
const IN_A_ROW = 2;

/** The bots that a message speaks to, by name or by following their post. */
function listenersOf(bot: Bot, event: Event): string[] {
  const replied = bot.scene.audiences.get(event)?.replyTo?.author;
  return replied ? [replied.id] : peersOf(bot, event);
}

/** What shows that `bot` has left the exchange: a person's word, or its own to a person or after a pause. */
function leftBy(bot: Bot, last: Event): Event | undefined {
  const { timeline } = bot;
  const leaves = (event: Event) =>
    event.by === "person"
      ? event.thread === last.thread || isFromPerson(bot, event)
      : isOwn(bot, event) &&
        isMessage(event) &&
        !isPass(event.text) &&
        (listenersOf(bot, event).length === 0 || (gapBetween(last, event) ?? 0) >= PAUSE);
  const start =
    last.at === null
      ? timeline.lastIndexOf(last) + 1 || timeline.length
      : countWhile(timeline, (event) => (gapBetween(last, event) ?? 0) <= 0);
  for (let index = start; index < timeline.length; index++) {
    const event = timeline[index];
    if (event && leaves(event)) return event;
  }
  return undefined;
}

const personTimes = once((bot: Bot) =>
  bot.thread.events.flatMap((event) => (event.by === "person" ? (event.at ?? []) : [])),
);

function personSpokeTo(peer: Bot | undefined, from: Event, to: Event): boolean {
  const times = peer ? personTimes(peer) : [];
  const upTo = ({ at }: Event) => countWhile(times, (time) => time <= (at ?? 0));
  return from.at !== null && upTo(from) < upTo(to);
}

interface Trade extends Exchange {
  last: Event;
  /** The place of `last` in the timeline. */
  index: number;
}

function extend(trade: Trade, event: Event, index: number): void {
  const bySameBot = (other: Event) => other.author?.id === event.author?.id;
  const newTurn = !bySameBot(trade.last) || (gapBetween(trade.last, event) ?? 0) >= SAME_TURN;
  if (newTurn && trade.events.slice(-IN_A_ROW).filter(bySameBot).length < IN_A_ROW) trade.events.push(event);
  trade.last = event;
  trade.index = index;
}

function tradesOf(bot: Bot): Trade[] {
  const { bots, audiences } = bot.scene;
  const all: Trade[] = [];
  const open = new Map<string, Trade>();
  const personIn = new Map<string, number>();
  for (const [index, event] of bot.timeline.entries()) {
    if (event.by === "person") personIn.set(event.thread, index);
    if (isFromPerson(bot, event)) open.clear();
    if (!isMessage(event) || !event.author || (!event.to && !audiences.has(event)) || isPass(event.text)) continue;
    const goesOn = (trade: Trade) =>
      (gapBetween(trade.last, event) ?? 0) < PAUSE &&
      (personIn.get(event.thread) ?? -1) < trade.index &&
      !personSpokeTo(bots.get(trade.peer), trade.last, event);
    const listeners = listenersOf(bot, event);
    for (const peer of isOwn(bot, event) ? listeners : listeners.includes(bot.id) ? [event.author.id] : []) {
      let trade = open.get(peer);
      if (!trade || !goesOn(trade)) {
        const opening = audiences.get(event)?.replyTo ?? event;
        all.push((trade = { peer, events: [opening], last: opening, index }));
        open.set(peer, trade);
      }
      extend(trade, event, index);
    }
  }
  return all;
}

/** Those of `length` turns or more that last, or that ended this shift. */
export function exchangesOf(bot: Bot, length: number): Exchange[] {
  return tradesOf(bot)
    .filter(({ events }) => events.length >= length && new Set(events.map(({ author }) => author?.id)).size > 1)
    .map(({ peer, events, last }) => {
      const ends = [bot, bot.scene.bots.get(peer)].flatMap((side) => (side && leftBy(side, last)) ?? []);
      return { peer, events, endedAt: ends.toSorted((a, b) => gapBetween(b, a) ?? 0)[0]?.at };
    })
    .filter(({ endedAt }) => endedAt === undefined || (endedAt ?? 0) >= bot.scene.from);
}
