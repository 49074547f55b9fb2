import { isPartial } from "../activity/coverage.ts";
import type { Bot } from "../activity/scene.ts";
import { sendsOf } from "../activity/turns.ts";
import { countWakes } from "../activity/wakes.ts";
import { plural } from "../text/plural.ts";
import type { Indicator } from "./indicator.ts";

/** A local member has one budget, however many runs it is at. */
const cardsOf = (bot: Bot): Bot[] =>
  bot.agent.member ? [...bot.scene.bots.values()].filter(({ agent }) => agent.member?.id === bot.id) : [bot];

export const quotaBurn: Indicator = {
  id: "quota-burn",
  gives: "flagged",
  firesWhen: "The bot's messages this shift reach its `agent_budget`. It is shown with who woke the bot.",
  silentOn: "A bot with no budget declared.",
  notLocal: "a local session has no agent_budget",
  doesNotProve: "any cost: the account gives no spend per bot",
  whatToDo:
    "See who woke it. Many wakes by peers suggest bots keeping each other busy; many others, a routine that runs too often.",
  check(bot) {
    const budget = bot.declared?.budget;
    if (budget === undefined) return { unchecked: "no agent_budget declared" };
    if (bot.agent.member && bot.agent.member.id !== bot.id) return { unchecked: "counted on the member's own card" };
    const cards = cardsOf(bot);
    const sends = bot.agent.member
      ? cards.flatMap(sendsOf).toSorted((a, b) => (a.at ?? 0) - (b.at ?? 0))
      : sendsOf(bot);
    const reached = sends[Math.max(0, budget - 1)];
    if (!reached) return isPartial(bot) ? { unchecked: "part of this shift was not seen" } : [];
    const { person, peer, other } = countWakes(...cards);
    const woken = `woken by a person ${person}, by a peer ${peer}, otherwise ${other}`;
    const summary = `${plural(sends.length, "message")} this shift on a budget of ${budget}; ${woken}`;
    return [{ state: "flagged", summary, since: reached.at, events: [reached] }];
  },
};
