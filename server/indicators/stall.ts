import { knownUntil } from "../activity/coverage.ts";
import type { Bot } from "../activity/scene.ts";
import { waitedUntil } from "../activity/waits.ts";
import { type OpenWork, type WorkKind, minutesFor, workOf } from "../activity/work.ts";
import { MINUTE } from "../model/time.ts";
import { oneLine } from "../text/plain.ts";
import { type Finding, type Indicator, type Span, coalesce, overdue, quoted } from "./indicator.ts";

const SUMMARIES: Record<WorkKind, string> = {
  request: "No reply to",
  streaming: "A reply stopped part-way:",
  tool: "Nothing since the tool call",
  answered: "Nothing since you answered",
  announced: "Nothing since it said",
  failed: "Its turn ended in a failed tool call:",
  error: "Its turn ended in an error:",
  running: "Still running, or waiting for your permission (the log cannot tell which):",
  retrying: "Nothing since it began to retry",
};

const summaryOf = ({ kind, event }: OpenWork): string =>
  kind === "error" && !event.text ? "Its turn ended with no answer at all" : `${SUMMARIES[kind]} ${quoted(event.text)}`;

/** The clock stands still while the bot waits on a person, and starts afresh when the wait is over. */
function spanOf(bot: Bot, work: OpenWork): Span | undefined {
  const since = Math.max(work.since, waitedUntil(bot, work.relief?.at ?? Infinity));
  const atOnce = work.kind === "error";
  const span = overdue(bot, { ...work, since }, minutesFor(bot, work.kind));
  // It must be older than the limit, not only as old.
  return span && (atOnce || span.firesAt !== knownUntil(bot, work.event)) ? span : undefined;
}

/** A local run or a workflow that failed, or was lost, stays so until it is resumed or put away. */
const haltsOf = ({ timeline, agent }: Bot): Finding[] =>
  timeline.flatMap((event, index): Finding | [] => {
    const { kind, run, at, changedAt, text, isLoss, advice } = event;
    if (kind !== "error") return [];
    const halt = { state: "stopped", since: at, endedAt: changedAt, advice } as const;
    if (agent.workflow) return { ...halt, summary: oneLine(text, 300), events: [event] };
    if (!run || run.inWorkflow) return [];
    const summary = `${run.isCheck ? "Its check of" : "Its run"} ${run.id} broke off: ${isLoss ? text : quoted(text)}`;
    // Of a loss, the evidence is how far it came.
    const before = timeline[index - 1];
    const cited = isLoss && before?.run === run ? before : event;
    return { ...halt, summary, events: [cited] };
  });

/** A turn is open and not yet late. */
export function isWorking(bot: Bot): boolean {
  if (bot.agent.workflow) return bot.agent.workflow.isRunning;
  const open = workOf(bot).filter((work) => !work.relief);
  const late = ({ kind, since, event }: OpenWork) =>
    kind === "error" || knownUntil(bot, event) - since > minutesFor(bot, kind) * MINUTE;
  return open.some((work) => !late(work)) && open.every((work) => !spanOf(bot, work));
}

export const stall: Indicator = {
  id: "stall",
  gives: "stopped",
  firesWhen:
    "One of these is older than `stallMinutes`, with nothing from the bot since: a person's request or answer, a reply still streaming, a tool call that is pending or has had no reply after it, an answered card, or a reply that only announces work or only acknowledges an order. A turn that ends in an error fires at once; where that is a failed tool call, as soon as three minutes show that the turn is over.",
  silentOn: "A bot that waits on a person; thanks; a delivered result; work that a person called off.",
  doesNotProve: "a hang: the work may only be slow",
  whatToDo:
    "Open the chat and look at its screen, or at the terminal of a local session. If nothing moves, ask it where it stands.",
  readsSilence: true,
  ofWorkflows: true,
  check: (bot) => [
    ...haltsOf(bot),
    ...coalesce(
      workOf(bot).flatMap((work): Finding[] => {
        const span = spanOf(bot, work);
        if (!span) return [];
        return [
          {
            state: "stopped",
            summary: summaryOf(work),
            ...span,
            events: [work.event],
          },
        ];
      }),
    ),
  ],
};
