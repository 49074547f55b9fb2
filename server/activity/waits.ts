// The times at which a bot has waited on a person.
import { once } from "../model/collections.ts";
import { type Event, isCard, isMessage } from "../model/event.ts";
import { findAsk, givesAnswer, isPass } from "../wording/index.ts";
import { isOpen } from "./approvals.ts";
import { type Call, callsOf, expectsWork, isFromPerson } from "./calls.ts";
import { type LaterTurn, wentOnAt } from "./going-on.ts";
import type { Bot } from "./scene.ts";
import { countWhile } from "./search.ts";
import { SAME_WORK, type Turn, bodyOf, gapBetween, isOwn, turnsOf } from "./turns.ts";

export interface Wait {
  /** The card, or the bubble that asks. */
  event: Event;
  /** What it asks. */
  text: string;
  /** Unset while it lasts; null when it is over but the time is unknown. */
  endedAt?: number | null;
  /** The person's message in that chat that ended it. */
  reply?: Event;
}

/** What follows a place in the timeline. */
interface Ahead {
  /** A person's next message in each chat. */
  personIn: Map<string, Event>;
  /** A person's next message to this bot, anywhere. */
  person?: Event;
  /** A person's next upload in each chat. */
  uploadIn: Map<string, Event>;
  /** The bot's own turns in each chat. */
  turnsIn: Map<string, LaterTurn>;
  /** Each other bot's next post in each group, by `${group} ${bot}`. */
  posts: Map<string, Event>;
}

const earliest = (...times: (number | null | undefined)[]): number | null | undefined => {
  const known = times.filter((time) => typeof time === "number");
  return known.length > 0 ? Math.min(...known) : times.find((time) => time === null);
};

/** Any message from the person closes the open cards of that chat. A run's stay open until they are answered. */
function cardWait(bot: Bot, event: Event, ahead: Ahead): Wait | undefined {
  const wrote = event.run ? undefined : ahead.personIn.get(event.thread);
  if (isOpen(bot, event)) return { event, text: event.text, endedAt: wrote?.at, reply: wrote };
  // A card that was never seen open has no known span.
  return event.changedAt === undefined
    ? undefined
    : { event, text: event.text, endedAt: earliest(event.changedAt, wrote?.at) };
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

/** The bot has not taken this message up, or did so only this shift. */
function isFresh(bot: Bot, message: Event | undefined): boolean {
  const call = message && callsOf(bot).get(message);
  return call !== undefined && (call.relief?.at ?? Infinity) >= bot.scene.from;
}

function textWait(bot: Bot, turn: Turn, ahead: Ahead, peer: string | undefined): Wait | undefined {
  const { chat, events } = turn;
  // Structure beats wording: a turn with a card asks what the card asks.
  if (turn.last.status === "open" || turn.last.run?.isCheck || events.some(isCard)) return undefined;
  if (turn.last.run?.inWorkflow) return undefined;
  const wrote = ahead.personIn.get(chat);
  const answeredAt = earliest(
    wrote?.at,
    ahead.uploadIn.get(chat)?.at,
    chat === bot.id && ahead.person && callsOf(bot).get(ahead.person)?.shared ? undefined : ahead.person?.at,
    peer === undefined ? undefined : peerAnswer(bot, turn, ahead.posts.get(`${chat} ${peer}`))?.at,
  );
  if (answeredAt !== undefined && (answeredAt ?? 0) < bot.scene.from && !isFresh(bot, wrote)) return undefined;

  const spokenTo = events.findIndex((event) => !isForPerson(bot, event));
  const bubbles = events
    .slice(0, spokenTo < 0 ? undefined : spokenTo)
    .filter((event) => event.kind === "text" && !event.midTurn);
  const text = bubbles.length > 0 ? findAsk(bubbles.map((event) => event.text).join("\n")) : undefined;
  if (text === undefined) return undefined;

  const event = bubbles.find((bubble) => bubble.text.includes(text)) ?? turn.last;
  const endedAt = earliest(answeredAt, wentOnAt(bot, turn, ahead.turnsIn.get(chat), answeredAt ?? Infinity));
  return { event, text, endedAt, reply: wrote?.at === endedAt ? wrote : undefined };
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

/** Oldest first. Questions that were over and done with before this shift are not looked for. */
const allWaitsOf = once((bot: Bot): Wait[] => {
  const turns = turnsOf(bot);
  const partners = partnersOf(bot);
  const ahead: Ahead = { personIn: new Map(), uploadIn: new Map(), turnsIn: new Map(), posts: new Map() };
  const waits: (Wait | undefined)[] = [];
  for (const event of bot.timeline.toReversed()) {
    const turn = turns.get(event);
    if (event.by === "person") {
      ahead.personIn.set(event.thread, event);
      if (isFromPerson(bot, event)) ahead.person = event;
    } else if (turn) {
      if (isCard(event)) waits.push(cardWait(bot, event, ahead));
      if (event !== turn.first) continue;
      const asks = textWait(bot, turn, ahead, partners.get(event));
      waits.push(asks);
      if (turn.events.every(({ text }) => isPass(text))) continue;
      ahead.turnsIn.set(turn.chat, { turn, asks, next: ahead.turnsIn.get(turn.chat) });
    } else if (event.isUpload) {
      ahead.uploadIn.set(event.thread, event);
    } else if (isMessage(event) && !event.to && !isPass(event.text))
      ahead.posts.set(`${event.thread} ${event.author?.id}`, event);
  }
  return waits.filter((wait) => wait !== undefined).toReversed();
});

/** Those that last, and those that ended this shift. Oldest first. */
export const waitsOf = once((bot: Bot): Wait[] =>
  allWaitsOf(bot).filter(({ endedAt }) => endedAt === undefined || (endedAt ?? 0) >= bot.scene.from),
);

const repliesTo = once((bot: Bot) => new Set(allWaitsOf(bot).map(({ reply }) => reply)));

/** Whether a call leaves the bot with work. "Sounds good" is thanks after a result, and a go-ahead after a question. */
export const givesWork = (bot: Bot, call: Call): boolean =>
  expectsWork(bot, call) || (repliesTo(bot).has(call.event) && !call.shared && givesAnswer(bodyOf(bot, call.event)));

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
