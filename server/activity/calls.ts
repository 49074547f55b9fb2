// What calls on a bot to act: a person's message, a peer's direct message, or its name in a group.
import { once } from "../model/collections.ts";
import { type Event, isMessage } from "../model/event.ts";
import { isOnThisMachine } from "../model/observation.ts";
import { HOUR } from "../model/time.ts";
import { announcesWork, isRequest, needsNoReply, tellsToStop } from "../wording/index.ts";
import type { Mention } from "./mentions.ts";
import type { Bot } from "./scene.ts";
import { bodyOf, gapBetween, isOwn } from "./turns.ts";

export interface Call {
  event: Event;
  mention?: Mention;
  /** It is for the whole group, or for a name that several bots bear: any member's post answers it. */
  shared: boolean;
  /** The bot had lately written to this peer, so this may be only the answer. */
  isReply: boolean;
  /** What came next: the bot's own activity, or a person calling the work off. */
  relief?: Event;
}

const REPLY_WITHIN = 6 * HOUR;
/** What was asked for may take much longer to come. */
const RESULT_WITHIN = 48 * HOUR;

/** The bots that a bot's message names or is sent to. */
export function peersOf(bot: Bot, event: Event): string[] {
  return event.to ? [event.to.id] : [...(bot.scene.audiences.get(event)?.named.keys() ?? [])];
}

/** How a message by someone else reaches the bot, if it does. */
function reach(bot: Bot, event: Event): Pick<Call, "mention" | "shared"> | undefined {
  if (event.to) return event.to.id === bot.id ? { shared: false } : undefined;
  if (event.thread === bot.id) return event.by === "person" ? { shared: false } : undefined;
  const audience = bot.scene.audiences.get(event);
  if (!audience) return undefined;
  const { named, everyone } = audience;
  const mention = named.get(bot.id);
  if (!named.has(bot.id) || (everyone && mention?.subject)) return everyone ? { shared: true } : undefined;
  return { mention, shared: mention?.ids.some((id) => id !== bot.id && named.has(id)) ?? false };
}

function mayAnswer(wrote: Event, event: Event): boolean {
  const gap = gapBetween(wrote, event) ?? 0;
  return gap < REPLY_WITHIN || (gap < RESULT_WITHIN && isRequest(wrote.text));
}

export const isFromPerson = (bot: Bot, event: Event): boolean =>
  event.by === "person" && reach(bot, event) !== undefined;

/** A local agent is stopped by a key, and answers whatever is typed. */
export const callsOff = (bot: Bot, event: Event): boolean =>
  isFromPerson(bot, event) && (isOnThisMachine(bot.agent) ? event.kind === "end" : tellsToStop(bodyOf(bot, event)));

export const callsOf = once((bot: Bot): Map<Event, Call> => {
  const calls = new Map<Event, Call>();
  const wroteTo = new Map<string, Event>();
  const unanswered: Call[] = [];
  const unansweredIn = new Map<string, Call[]>();
  const relieve = (waiting: Call[] | undefined, relief: Event) => {
    for (const call of waiting?.splice(0) ?? []) call.relief ??= relief;
  };
  for (const event of bot.timeline) {
    if (isMessage(event)) relieve(unansweredIn.get(event.thread), event);
    if (isOwn(bot, event)) {
      relieve(unanswered, event);
      for (const peer of peersOf(bot, event)) wroteTo.set(peer, event);
      continue;
    }
    const how = reach(bot, event);
    if (!how) continue;
    if (unanswered.length > 0 && callsOff(bot, event)) relieve(unanswered, event);
    const wrote = event.author && wroteTo.get(event.author.id);
    const call: Call = { event, ...how, isReply: wrote !== undefined && mayAnswer(wrote, event) };
    calls.set(event, call);
    unanswered.push(call);
    if (!how.shared) continue;
    if (!unansweredIn.has(event.thread)) unansweredIn.set(event.thread, []);
    unansweredIn.get(event.thread)?.push(call);
  }
  return calls;
});

/** Another bot's direct message or `@Name`. Without the "@", or as `@everyone`, work is handed to no one. */
export const isHandoff = ({ event, mention }: Call): boolean =>
  event.by === "bot" && (event.to !== undefined || mention !== undefined);

/** Whether the caller expects anything to come of it. Thanks, news and a name in passing expect nothing. */
export function expectsWork(bot: Bot, { event, mention, shared, isReply }: Call): boolean {
  if (isOnThisMachine(bot.agent)) return event.kind === "text";
  if (event.kind !== "text") return event.kind === "attachment" && !isReply;
  const body = bodyOf(bot, event);
  if (body === "") return !shared;
  if (needsNoReply(body) || callsOff(bot, event)) return false;
  if (mention?.subject) return false;
  if (mention && !mention.addressed) return isRequest(mention.sentence);
  if (mention && needsNoReply(mention.sentence) && !isRequest(body)) return false;
  if (shared || isReply) return isRequest(body);
  return event.by === "person" || isRequest(body) || !announcesWork(body);
}
