import { exchangesOf } from "../activity/exchanges.ts";
import { type Run, runsOf } from "../activity/repeats.ts";
import { type Bot, nameOf } from "../activity/scene.ts";
import { type Finding, type Indicator, quoted } from "./indicator.ts";

function summaryOf({ period, events }: Run): string {
  const [before = "", last = ""] = events.slice(-2).map(({ text }) => quoted(text));
  if (period === 2) return `Went back and forth ${Math.floor(events.length / 2)} times between ${before} and ${last}`;
  return `${events[0]?.kind === "tool" ? "Made one tool call" : "Said the same thing"} ${events.length} times: ${last}`;
}

function repeating(bot: Bot): Finding[] {
  return runsOf(bot).map((run) => ({
    state: "repeating",
    summary: summaryOf(run),
    since: run.events[0]?.at ?? null,
    firesAt: run.events[3 * run.period - 1]?.at ?? undefined,
    endedAt: run.endedBy?.at,
    events: run.events,
  }));
}

function trading(bot: Bot): Finding[] {
  const length = bot.thresholds.pingPongMessages;
  return exchangesOf(bot, length).map(({ peer, events, endedAt }) => ({
    state: "repeating",
    summary: `Traded ${events.length} messages with ${nameOf(bot.scene, peer)}, with no person between`,
    since: events[0]?.at ?? null,
    firesAt: events[length - 1]?.at ?? undefined,
    endedAt,
    events,
  }));
}

export const loop: Indicator = {
  id: "loop",
  gives: "repeating",
  firesWhen:
    "Up to its latest message, with no person between: three messages or turns in a row are alike by `loopSimilarity`, two alternate three times, or one tool call is made three times with one result. Or two bots trade `pingPongMessages` messages, which marks both.",
  silentOn:
    "Progress (a retry count is none); one text sent to several peers; repeats 30 minutes or more apart that report no failure; a loop that a different message has ended.",
  doesNotProve: "that nothing was gained",
  whatToDo:
    "Read the repeats, then tell it to stop or give it what it lacks. Each round spends the account's allowance.",
  check: (bot) => [...repeating(bot), ...trading(bot)],
};
