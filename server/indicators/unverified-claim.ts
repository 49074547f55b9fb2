import { bodyOf, isOwn } from "../activity/turns.ts";
import type { Event } from "../model/event.ts";
import { findClaim } from "../wording/index.ts";
import { type Indicator, quoted } from "./indicator.ts";

export const unverifiedClaim: Indicator = {
  id: "unverified-claim",
  gives: "flagged",
  firesWhen: "This shift it said that work is done, and no checker has approved since.",
  silentOn: "Promises, negations and questions.",
  doesNotProve: "wrong work: only the bot's word is there for it",
  whatToDo: "Look at the result yourself, or have another bot check it.",
  check(bot) {
    const claims: { event: Event; sentence: string }[] = [];
    let prompt: Event | undefined;
    for (const event of bot.timeline) {
      if (event.by === "person") prompt = event;
      if (!isOwn(bot, event)) continue;
      if (event.kind === "text" && event.status !== "open" && (event.at ?? 0) >= bot.scene.from) {
        const sentence = findClaim(bodyOf(bot, event), prompt?.thread === event.thread ? prompt.text : undefined);
        if (sentence) claims.push({ event, sentence });
      }
      prompt = undefined;
    }
    const last = claims.at(-1);
    if (!last) return [];
    const earlier = claims.length > 1 ? ` (and ${claims.length - 1} earlier)` : "";
    const summary = `Says it is done, and nobody has checked: ${quoted(last.event.text.length <= 140 ? last.event.text : last.sentence)}${earlier}`;
    const events = claims.map(({ event }) => event);
    return [{ state: "flagged", summary, since: events[0]?.at ?? null, events, focus: last.sentence }];
  },
};
