// What set a bot going, each time this shift.
import { once } from "../model/collections.ts";
import { type Event, isCard } from "../model/event.ts";
import { MINUTE } from "../model/time.ts";
import { callsOf } from "./calls.ts";
import type { Bot } from "./scene.ts";
import { type Turn, continues, gapBetween, turnsOf } from "./turns.ts";

export interface Wake {
  cause: "person" | "peer" | "other";
  at: number;
  /** The id of the peer. */
  by?: string;
}

/** Messages in a row from one sender, with no reply between, wake a bot once. */
const BURST = MINUTE;
/** A turn this long after a message that had no reply is no longer put down to it. */
const ANSWER_WITHIN = 90 * MINUTE;

export const wakesOf = once((bot: Bot): Wake[] => {
  const calls = callsOf(bot);
  const turns = turnsOf(bot);
  const wakes: Wake[] = [];
  const wake = (event: Event, cause: Wake["cause"], by?: string) => {
    if (event.at !== null && event.at >= bot.scene.from) wakes.push({ cause, at: event.at, by });
  };
  const wakeBy = (call: Event, at = call) => wake(at, call.by === "person" ? "person" : "peer", call.author?.id);

  let unanswered: Event | undefined;
  let toEveryone: Event | undefined;
  let previous: Turn | undefined;
  for (const event of bot.timeline) {
    const call = calls.get(event);
    if (call?.shared) toEveryone = event;
    else if (call && event.kind !== "end") {
      const inBurst =
        unanswered && unanswered.author?.id === event.author?.id && (gapBetween(unanswered, event) ?? 0) < BURST;
      if (!inBurst) wakeBy(event);
      unanswered = event;
    }
    const turn = turns.get(event);
    if (turn?.first !== event) continue;

    const answers = (earlier: Event | undefined) =>
      earlier !== undefined && (gapBetween(earlier, event) ?? 0) < ANSWER_WITHIN;
    if ((event.at ?? 0) >= bot.scene.from && !answers(unanswered)) {
      const prompt =
        toEveryone?.thread === event.thread && answers(toEveryone)
          ? toEveryone
          : bot.scene.audiences.get(event)?.replyTo;
      if (prompt) wakeBy(prompt, event);
      else if (previous?.events.some((said) => isCard(said) && said.status === "answered")) wake(event, "person");
      else if (!previous || !continues(bot, previous, turn)) wake(event, "other");
    }
    unanswered = toEveryone = undefined;
    previous = turn;
  }
  return wakes;
});

export function countWakes(...bots: Bot[]): Record<Wake["cause"], number> {
  const counts = { person: 0, peer: 0, other: 0 };
  for (const { cause } of bots.flatMap(wakesOf)) counts[cause]++;
  return counts;
}
