import { blindness } from "../../activity/coverage.ts";
import type { Scene } from "../../activity/scene.ts";
import type { BoardNote } from "../../indicators/indicator.ts";
import type { Event } from "../../model/event.ts";
import { MINUTE } from "../../model/time.ts";
import { firing } from "../checks.ts";

/**
 * Hosted bots share one computer and one allowance, so one cause can silence them all. A quiet night is no such sign:
 * it takes two bots that fell overdue after the last word from any of them.
 */
export function allSilentNote(scene: Scene): BoardNote[] {
  const bots = [...scene.bots.values()];
  if (bots.some((bot) => blindness(bot) || bot.thread.problem)) return [];
  let last: Event | undefined;
  for (const { activity } of bots) if ((activity.at(-1)?.at ?? 0) > (last?.at ?? 0)) last = activity.at(-1);
  const lastAt = last?.at ?? 0;
  const overdue = bots.filter(
    (bot) =>
      bot.now - lastAt >= scene.config.stallMinutes * MINUTE &&
      firing(bot).some(
        ({ indicator, state, firesAt = 0 }) =>
          indicator !== "approval-wait" && (state === "stopped" || state === "quiet") && firesAt > lastAt,
      ),
  );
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
