// A question in words stands until the bot shows that it went on without the answer.
import { isCard } from "../model/event.ts";
import { findClaim, holdsAsk, settlesAsk, turnsAside, withdrawsAsk } from "../wording/index.ts";
import type { Bot } from "./scene.ts";
import { type Turn, bodyOf, onlyAnnounces, sameStretch } from "./turns.ts";

/** The bot's turns in one chat, from some place on. */
export interface LaterTurn {
  turn: Turn;
  /** Set if it asks in words too. */
  asks?: { endedAt?: number | null };
  next?: LaterTurn;
}

const says = ({ events }: Turn, reads: (text: string) => boolean) => events.some(({ text }) => reads(text));

/** It made the choice itself, says that the work is done or under way, or delivers a file. */
function getsOn(bot: Bot, turn: Turn): boolean {
  const shows =
    turn.events.some((event) => event.kind !== "text" || findClaim(bodyOf(bot, event))) ||
    says(turn, settlesAsk) ||
    onlyAnnounces(bot, turn);
  return shows && !says(turn, holdsAsk);
}

/** When the bot left its question behind, if it did by `until`. It reads no further than the next question. */
export function wentOnAt(
  bot: Bot,
  question: Turn,
  first: LaterTurn | undefined,
  until: number,
): number | null | undefined {
  // After "Meanwhile…", what gets done is that other work.
  let atSameWork = !says(question, turnsAside);
  for (let later = first; later && (later.turn.first.at ?? 0) <= until; later = later.next) {
    const { turn, asks } = later;
    atSameWork &&= sameStretch(bot, question, turn) && !says(turn, turnsAside);
    // A question on a later occasion adds to this one, and the two end together.
    if (asks) return atSameWork ? turn.first.at : asks.endedAt;
    const asksByCard = turn.events.some((event) => isCard(event) && event.kind !== "approval");
    if (asksByCard || says(turn, withdrawsAsk) || (atSameWork && getsOn(bot, turn))) return turn.first.at;
  }
  return undefined;
}
