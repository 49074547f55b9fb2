import { APPROVAL_LIFETIME, expiredAt, isOpen } from "../activity/approvals.ts";
import { isFromPerson } from "../activity/calls.ts";
import type { Bot } from "../activity/scene.ts";
import { isOwn, turnsOf } from "../activity/turns.ts";
import { waitsOf } from "../activity/waits.ts";
import { lastCallsOf } from "../activity/work.ts";
import type { Event } from "../model/event.ts";
import { isOnThisMachine } from "../model/observation.ts";
import { type Finding, type Indicator, quoted } from "./indicator.ts";

function pending(bot: Bot): Finding[] {
  return waitsOf(bot)
    .filter(({ event }) => event.kind === "approval")
    .map(({ event, endedAt }) => ({
      state: "waiting",
      summary: `Needs approval for ${quoted(event.text)}`,
      since: event.at,
      endedAt,
      expiresAt: event.at === null || isOnThisMachine(bot.agent) ? undefined : event.at + APPROVAL_LIFETIME,
      events: [event],
    }));
}

function expired(bot: Bot): Finding[] {
  const turns = turnsOf(bot);
  const findings: Finding[] = [];
  let lapsed: Event[] = [];
  const close = (endedAt?: number | null) => {
    const last = lapsed.at(-1);
    const firesAt = last && expiredAt(bot, last);
    if (last && (endedAt === undefined || (endedAt ?? 0) > (firesAt ?? 0))) {
      const summary = `An approval expired, with nothing since: ${quoted(last.text)}`;
      findings.push({ state: "stopped", summary, since: last.at, firesAt, endedAt, events: lapsed });
    }
    lapsed = [];
  };
  for (const event of bot.timeline) {
    const [first] = lapsed;
    const own = isOwn(bot, event);
    const personWrote = event.by === "person" && (event.thread === first?.thread || isFromPerson(bot, event));
    if (first && (personWrote || (own && turns.get(event) !== turns.get(first)))) close(event.at);
    if (own && event.kind === "approval" && event.status === "expired" && !isOpen(bot, event)) lapsed.push(event);
  }
  close();
  return findings;
}

export const approvalWait: Indicator = {
  id: "approval-wait",
  gives: "waiting; stopped once it has expired",
  firesWhen: "An approval card is pending, or it expired and nothing has happened since.",
  silentOn: "Decided cards; a later message from the person.",
  doesNotProve: "that the thread can clear it: a hosted bot's card may have to be answered in the app",
  whatToDo:
    "Approve or deny it in the app, or the terminal of a local session; a typed message would close the card instead. If it expired, ask the bot to try again.",
  check(bot) {
    return bot.agent.local && lastCallsOf(bot).some(({ status }) => status === "open")
      ? { unchecked: "in its log, a tool that runs and one that waits for permission look the same" }
      : [...pending(bot), ...expired(bot)];
  },
};
