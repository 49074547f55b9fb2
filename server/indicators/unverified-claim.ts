import type { Bot } from "../activity/scene.ts";
import { bodyOf, isOwn } from "../activity/turns.ts";
import type { Event } from "../model/event.ts";
import { findClaim } from "../wording/index.ts";
import { type Finding, type Indicator, quoted } from "./indicator.ts";

interface Claim {
  event: Event;
  sentence: string;
}

function claimsOf(bot: Bot): Claim[] {
  const claims: Claim[] = [];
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
  return claims;
}

function findingOf(claims: Claim[], endedAt?: number): Finding[] {
  const last = claims.at(-1);
  if (!last) return [];
  const earlier = claims.length > 1 ? ` (and ${claims.length - 1} earlier)` : "";
  const words = quoted(last.event.text.length <= 140 ? last.event.text : last.sentence);
  const summary = `${endedAt === undefined ? "Says it is done, and nobody has checked" : "Said it was done, which a checker then approved"}: ${words}${earlier}`;
  const events = claims.map(({ event }) => event);
  return [{ state: "flagged", summary, since: events[0]?.at ?? null, endedAt, events, focus: last.sentence }];
}

export const unverifiedClaim: Indicator = {
  id: "unverified-claim",
  gives: "flagged",
  firesWhen: "This shift it said that work is done, and no checker has approved since.",
  silentOn: "Promises, negations and questions.",
  notLocal: "no crew declares it, so no checker can grade it",
  doesNotProve: "wrong work: only the bot's word is there for it",
  whatToDo:
    "Look at the result yourself, or have a checker grade it: `foreman verify RUN`, or `foreman verify --claim BOT`.",
  check(bot) {
    let open = claimsOf(bot);
    const approved = bot.scene.records.approvals
      .filter((approval) => approval.bot === bot.id)
      .flatMap(({ through, at }) => {
        const covered = open.filter(({ event }) => (event.at ?? 0) <= through);
        open = open.slice(covered.length);
        return findingOf(covered, at);
      });
    return [...approved, ...findingOf(open)];
  },
};
