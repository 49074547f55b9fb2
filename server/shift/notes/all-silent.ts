import { blindness, unseenGroup } from "../../activity/coverage.ts";
import { type Bot, type Scene, hostedIn } from "../../activity/scene.ts";
import type { BoardNote } from "../../indicators/indicator.ts";
import type { Event } from "../../model/event.ts";
import { HOUR, MINUTE } from "../../model/time.ts";
import { firing } from "../checks.ts";

/** Wide enough for bots that speak hourly, and whose routines run late. */
const TOGETHER = 2 * HOUR;

/** When a bot fell silent or was called in vain, each time that it became overdue after `lastAt`. */
function lapsesOf(bot: Bot, lastAt: number): { bot: Bot; at: number }[] {
  if (bot.now - lastAt < bot.scene.config.stallMinutes * MINUTE) return [];
  return firing(bot).flatMap(({ indicator, state, since, firesAt = 0 }) => {
    const silent = indicator !== "approval-wait" && (state === "stopped" || state === "quiet");
    return silent && firesAt > lastAt && since !== null && since >= lastAt - TOGETHER ? { bot, at: since } : [];
  });
}

/**
 * Hosted bots share one computer and one allowance, so one cause can silence them all. A quiet night is no such sign:
 * it takes two bots that fell overdue after the last word from any, and lapsed close to that word or to each other.
 */
export function allSilentNote(scene: Scene): BoardNote[] {
  const bots = hostedIn(scene);
  if (bots.some((bot) => blindness(bot) || bot.thread.problem || unseenGroup(bot))) return [];
  let last: Event | undefined;
  for (const { activity } of bots) if ((activity.at(-1)?.at ?? 0) > (last?.at ?? 0)) last = activity.at(-1);
  const lastAt = last?.at ?? 0;
  const lapses = bots.flatMap((bot) => lapsesOf(bot, lastAt));
  const together = lapses.filter(
    ({ bot, at }) =>
      at - lastAt <= TOGETHER || lapses.some((other) => other.bot !== bot && Math.abs(other.at - at) <= TOGETHER),
  );
  const overdue = [...new Set(together.map(({ bot }) => bot))];
  if (overdue.length < 2) return [];
  return [
    {
      indicator: "all-silent",
      summary: `All ${bots.length} hosted bots fell silent together, and ${overdue.length} are overdue. They share one computer and one allowance: check both`,
      bots: overdue.map(({ id }) => id),
      events: last ? [last] : overdue.flatMap((bot) => firing(bot).flatMap(({ events }) => events)),
    },
  ];
}
