import type { Bot } from "../activity/scene.ts";
import { bodyOf, isOwn } from "../activity/turns.ts";
import { groupBy } from "../model/collections.ts";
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
    // A checker's answer is a verdict, and a remark between tool calls no report.
    const reports = event.kind === "text" && event.status !== "open" && !event.midTurn && !event.run?.isCheck;
    if (reports && !event.run?.inWorkflow && (event.at ?? 0) >= bot.scene.from) {
      const sentence = findClaim(bodyOf(bot, event), prompt?.thread === event.thread ? prompt.text : undefined);
      if (sentence) claims.push({ event, sentence });
    }
    prompt = undefined;
  }
  return claims;
}

function findingOf(claims: Claim[], endedAt?: number, how = "which a checker then approved"): Finding[] {
  const last = claims.at(-1);
  if (!last) return [];
  const earlier = claims.length > 1 ? ` (and ${claims.length - 1} earlier)` : "";
  const words = quoted(last.event.text.length <= 140 ? last.event.text : last.sentence);
  const summary = `${endedAt === undefined ? "Says it is done, and nobody has checked" : `Said it was done, ${how}`}: ${words}${earlier}`;
  const events = claims.map(({ event }) => event);
  return [{ state: "flagged", summary, since: events[0]?.at ?? null, endedAt, events, focus: last.sentence }];
}

/** `claims` are of one local run, or of a hosted bot. */
function standingOf(bot: Bot, claims: Claim[]): Finding[] {
  const run = claims[0]?.event.run;
  let open = claims;
  const approved = bot.scene.records.approvals
    .filter((approval) => (run ? approval.run === run.id : approval.bot === bot.id))
    .flatMap(({ through, at }) => {
      const covered = open.filter(({ event }) => (event.at ?? 0) <= through);
      open = open.slice(covered.length);
      return findingOf(covered, at);
    });
  return [...approved, ...findingOf(open, open.at(-1)?.event.run?.settledAt, "and the run was put away unchecked")];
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
  check: (bot) =>
    [...groupBy(claimsOf(bot), ({ event }) => event.run?.id ?? "").values()].flatMap((claims) =>
      standingOf(bot, claims),
    ),
};
