// The times at which a bot has waited on a person.
import { once } from "../model/collections.ts";
import { type Event, isCard, isMessage } from "../model/event.ts";
import { findAsk, withdrawsAsk } from "../wording/index.ts";
import { callsOf, isFromPerson } from "./calls.ts";
import type { Bot } from "./scene.ts";
import { type Turn, continues, isOwn, turnsOf } from "./turns.ts";

export interface Wait {
  /** The card, or the bubble that asks. */
  event: Event;
  /** What it asks. */
  text: string;
  /** Unset while it lasts; null when it is over but the time is unknown. */
  endedAt?: number | null;
}

/** What follows a place in the timeline. */
interface Ahead {
  /** A person's next message in each chat. */
  personIn: Map<string, Event>;
  /** A person's next message to this bot, anywhere. */
  person?: Event;
  /** The bot's next turn in each chat. */
  turnIn: Map<string, Turn>;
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
  const mentions = [...named.values(), ...strays];
  return !everyone && !mentions.some((mention) => !mention || mention.addressed || findAsk(mention.sentence));
}

function textWait(bot: Bot, turn: Turn, ahead: Ahead, peer: string | undefined): Wait | undefined {
  const { chat, events } = turn;
  // Structure beats wording: a turn with a card asks what the card asks.
  if (turn.last.status === "open" || events.some(isCard)) return undefined;
  const answeredAt = earliest(
    ahead.personIn.get(chat)?.at,
    chat === bot.id && ahead.person && callsOf(bot).get(ahead.person)?.shared ? undefined : ahead.person?.at,
    // A question to the peer that it was talking with ends with that peer's answer.
    peer === undefined ? undefined : ahead.posts.get(`${chat} ${peer}`)?.at,
  );
  if (answeredAt !== undefined && (answeredAt ?? 0) < bot.scene.from) return undefined;

  const spokenTo = events.findIndex((event) => !isForPerson(bot, event));
  const bubbles = events.slice(0, spokenTo < 0 ? undefined : spokenTo).filter((event) => event.kind === "text");
  const text = bubbles.length > 0 ? findAsk(bubbles.map((event) => event.text).join("\n")) : undefined;
  if (text === undefined) return undefined;

  const next = ahead.turnIn.get(chat);
  const movedOn = next && (continues(bot, turn, next) || next.events.some((event) => withdrawsAsk(event.text)));
  const event = bubbles.find((bubble) => bubble.text.includes(text)) ?? turn.last;
  return { event, text, endedAt: earliest(answeredAt, movedOn ? next.first.at : undefined) };
}

/** For each of the bot's turns in a group, the other bot that spoke last before it, if no person did. */
function partnersOf(bot: Bot): Map<Event, string> {
  const partners = new Map<Event, string>();
  const lastIn = new Map<string, Event>();
  for (const event of bot.timeline) {
    if (!bot.scene.audiences.has(event)) continue;
    const partner = lastIn.get(event.thread)?.author?.id;
    if (!isOwn(bot, event)) lastIn.set(event.thread, event);
    else if (partner !== undefined) partners.set(event, partner);
  }
  return partners;
}

/** Those that last, and those that ended this shift. Oldest first. */
export const waitsOf = once((bot: Bot): Wait[] => {
  const turns = turnsOf(bot);
  const partners = partnersOf(bot);
  const ahead: Ahead = { personIn: new Map(), turnIn: new Map(), posts: new Map() };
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
      ahead.turnIn.set(turn.chat, turn);
    } else if (isMessage(event) && !event.to) ahead.posts.set(`${event.thread} ${event.author?.id}`, event);
  }
  const matters = (wait: Wait) => wait.endedAt === undefined || (wait.endedAt ?? 0) >= bot.scene.from;
  return waits
    .filter((wait) => wait !== undefined)
    .filter(matters)
    .toReversed();
});

export const openWait = (bot: Bot): Wait | undefined => waitsOf(bot).find((wait) => wait.endedAt === undefined);
