import type { Bot } from "../activity/scene.ts";
import { openWait, waitsOf } from "../activity/waits.ts";
import { type OpenWork, type WorkKind, workOf } from "../activity/work.ts";
import { type Finding, type Indicator, coalesce, overdue, quoted } from "./indicator.ts";

const SUMMARIES: Record<WorkKind, string> = {
  request: "No reply to",
  streaming: "A reply stopped part-way:",
  tool: "Nothing since the tool call",
  answered: "Nothing since you answered",
  announced: "Nothing since it said",
  error: "Its turn ended in an error:",
};

const spanOf = (bot: Bot, work: OpenWork) =>
  overdue(bot, work, work.kind === "error" ? 0 : bot.thresholds.stallMinutes);

function wasWaiting(bot: Bot, { firesAt = 0, endedAt }: Pick<Finding, "firesAt" | "endedAt">): boolean {
  if (endedAt === undefined) return openWait(bot) !== undefined;
  return waitsOf(bot).some((wait) => (wait.event.at ?? 0) < (endedAt ?? 0) && (wait.endedAt ?? Infinity) > firesAt);
}

/** A turn is open and not yet late. */
export function isWorking(bot: Bot): boolean {
  const open = workOf(bot).filter((work) => !work.relief);
  return open.length > 0 && open.every((work) => !spanOf(bot, work));
}

export const stall: Indicator = {
  id: "stall",
  gives: "stopped",
  firesWhen:
    "One of these is older than `stallMinutes`, with nothing from the bot since: a person's request, a reply still streaming, a tool call, an answered card, or a reply that only announces work. A turn that ends in an error fires at once.",
  silentOn: "A bot that waits on a person; thanks; a delivered result; work that a person called off.",
  doesNotProve: "a hang: the work may only be slow",
  whatToDo: "Open the chat and look at its screen. If nothing moves, ask it where it stands.",
  readsSilence: true,
  check: (bot) =>
    coalesce(
      workOf(bot).flatMap((work): Finding[] => {
        const span = spanOf(bot, work);
        if (!span || wasWaiting(bot, span)) return [];
        return [
          {
            state: "stopped",
            summary: `${SUMMARIES[work.kind]} ${quoted(work.event.text)}`,
            ...span,
            events: [work.event],
          },
        ];
      }),
    ),
};
