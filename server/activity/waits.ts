// The times at which a bot has waited on a person.
import { once } from "../model/collections.ts";
import { type Event, isCard, isMessage } from "../model/event.ts";
import { findAsk, isPass, withdrawsAsk } from "../wording/index.ts";
import { callsOf, isFromPerson } from "./calls.ts";
import type { Bot } from "./scene.ts";
import { countWhile } from "./search.ts";
import { SAME_WORK, type Turn, continues, gapBetween, isOwn, turnsOf } from "./turns.ts";

export interface Wait {
  /** The card, or the bubble that asks. */
  event: Event;
  /** What it asks. */
  text: string;
  /** Unset while it lasts; null when it is over but the time is unknown. */
  endedAt?: number | null;
}

interface LaterTurns {
  next: Turn;
  /** Those not yet searched for a withdrawal, the next one last. Few turns follow a question, so few ever are. */
  unread: Turn[];
  withdrawal?: Event;
}

/** What follows a place in the timeline. */
interface Ahead {
  /** A person's next message in each chat. */
  personIn: Map<string, Event>;
  /** A person's next message to this bot, anywhere. */
  person?: Event;
  /** The bot's own turns in each chat. */
  turnsIn: Map<string, LaterTurns>;
  /** Each other bot's next post in each group, by `${group} ${bot}`. */
  posts: Map<string, Event>;
}

const earliest = (...times: (number | null | undefined)[]): number | null | undefined => {
  const known = times.filter((time) => typeof time === "number");
  return known.length > 0 ? Math.min(...known) : times.find((time) => time === null);
};

/** Any message from the person closes the open cards of that chat. */
function cardWait(event: Event, ahead: Ahead): Wait | undefined {
  const wroteAt = ahead.personIn.get(event.thread)?.at;
  if (event.status === "open") return { event, text: event.text, endedAt: wroteAt };
  // A card that was never seen open has no known span.
  return event.changedAt === undefined
    ? undefined
    : { event, text: event.text, endedAt: earliest(event.changedAt, wroteAt) };
}

/** A bubble is for the person unless it speaks to a bot. */
function isForPerson(bot: Bot, event: Event): boolean {
  const audience = bot.scene.audiences.get(event);
  if (!audience) return !event.to;
  const { named, strays, everyone } = audience;
  const mentions = [...named.values(), ...strays].filter((mention) => !mention?.subject);
  return !everyone && !mentions.some((mention) => !mention || mention.addressed || findAsk(mention.sentence));
}

/** A question that names no one may be for the peer that the bot was talking with. That peer's answer ends it. */
function peerAnswer(bot: Bot, turn: Turn, post: Event | undefined): Event | undefined {
  const named = post && bot.scene.audiences.get(post)?.named;
  if (!post || !named) return undefined;
  return named.has(bot.id) || (named.size === 0 && (gapBetween(turn.last, post) ?? 0) < SAME_WORK) ? post : undefined;
}

/** The next of these turns that takes a question back. */
function withdrawalIn(later: LaterTurns): Event | undefined {
  const found = later.unread.splice(0).findLast(({ events }) => events.some(({ text }) => withdrawsAsk(text)));
  if (found) later.withdrawal = found.first;
  return later.withdrawal;
}

function textWait(bot: Bot, turn: Turn, ahead: Ahead, peer: string | undefined): Wait | undefined {
  const { chat, events } = turn;
  // Structure beats wording: a turn with a card asks what the card asks.
  if (turn.last.status === "open" || events.some(isCard)) return undefined;
  const answeredAt = earliest(
    ahead.personIn.get(chat)?.at,
    chat === bot.id && ahead.person && callsOf(bot).get(ahead.person)?.shared ? undefined : ahead.person?.at,
    peer === undefined ? undefined : peerAnswer(bot, turn, ahead.posts.get(`${chat} ${peer}`))?.at,
  );
  if (answeredAt !== undefined && (answeredAt ?? 0) < bot.scene.from) return undefined;

  const spokenTo = events.findIndex((event) => !isForPerson(bot, event));
  const bubbles = events.slice(0, spokenTo < 0 ? undefined : spokenTo).filter((event) => event.kind === "text");
  const text = bubbles.length > 0 ? findAsk(bubbles.map((event) => event.text).join("\n")) : undefined;
  if (text === undefined) return undefined;

  const later = ahead.turnsIn.get(chat);
  const movedOn = later && (continues(bot, turn, later.next) ? later.next.first : withdrawalIn(later));
  const event = bubbles.find((bubble) => bubble.text.includes(text)) ?? turn.last;
  return { event, text, endedAt: earliest(answeredAt, movedOn?.at) };
}

/** For each of its posts in a group, the bot it was talking with: one that named it, or spoke last with no person near. */
function partnersOf(bot: Bot): Map<Event, string> {
  const { audiences } = bot.scene;
  const partners = new Map<Event, string>();
  const lastIn = new Map<string, Event>();
  const personIn = new Map<string, Event>();
  for (const event of bot.timeline) {
    if (!audiences.has(event) || isPass(event.text)) continue;
    if (event.by === "person") personIn.set(event.thread, event);
    const [last, person] = [lastIn.get(event.thread), personIn.get(event.thread)];
    if (!isOwn(bot, event)) lastIn.set(event.thread, event);
    else if (last?.author) {
      const personNear = person && (gapBetween(person, event) ?? 0) < SAME_WORK;
      const talking = audiences.get(last)?.named.has(bot.id) || (audiences.get(event)?.replyTo && !personNear);
      if (talking) partners.set(event, last.author.id);
    }
  }
  return partners;
}

/** Those that last, and those that ended this shift. Oldest first. */
export const waitsOf = once((bot: Bot): Wait[] => {
  const turns = turnsOf(bot);
  const partners = partnersOf(bot);
  const ahead: Ahead = { personIn: new Map(), turnsIn: new Map(), posts: new Map() };
  const waits: (Wait | undefined)[] = [];
  for (const event of bot.timeline.toReversed()) {
    const turn = turns.get(event);
    if (event.by === "person") {
      ahead.personIn.set(event.thread, event);
      if (isFromPerson(bot, event)) ahead.person = event;
    } else if (turn) {
      if (isCard(event)) waits.push(cardWait(event, ahead));
      if (event !== turn.first) continue;
      waits.push(textWait(bot, turn, ahead, partners.get(event)));
      if (turn.events.every(({ text }) => isPass(text))) continue;
      const later = ahead.turnsIn.get(turn.chat) ?? { next: turn, unread: [] };
      later.next = turn;
      later.unread.push(turn);
      ahead.turnsIn.set(turn.chat, later);
    } else if (isMessage(event) && !event.to && !isPass(event.text))
      ahead.posts.set(`${event.thread} ${event.author?.id}`, event);
  }
  const matters = (wait: Wait) => wait.endedAt === undefined || (wait.endedAt ?? 0) >= bot.scene.from;
  return waits
    .filter((wait) => wait !== undefined)
    .filter(matters)
    .toReversed();
});

/** For each wait, when it began and the latest end of any up to it. */
const reachesOf = once((bot: Bot) => {
  let until = 0;
  return waitsOf(bot).map(({ event, endedAt = Infinity }) => ({
    from: event.at ?? 0,
    until: (until = Math.max(until, endedAt ?? 0)),
  }));
});

/** When the waits that began before `time` were all over: Infinity while one lasts, 0 if there were none. */
export function waitedUntil(bot: Bot, time: number): number {
  const reaches = reachesOf(bot);
  return reaches[countWhile(reaches, ({ from }) => from < time) - 1]?.until ?? 0;
}
