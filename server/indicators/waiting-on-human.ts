import { waitsOf } from "../activity/waits.ts";
import type { EventKind } from "../model/event.ts";
import { oneLine } from "../text/plain.ts";
import { type Indicator, coalesce, quoted } from "./indicator.ts";

const LEADS: Partial<Record<EventKind, string>> = {
  form: "Needs a form filled in:",
  secret: "Needs a secret:",
  takeover: "Needs you at its computer:",
};

export const waitingOnHuman: Indicator = {
  id: "waiting-on-human",
  gives: "waiting",
  firesWhen:
    "A question, form, secret or takeover card is open, or a turn needs something from a person, with or without a question mark, in its thread or a group. It never lapses, and a later routine post does not end it.",
  silentOn:
    "Answered or dismissed cards; a later message from the person; a question that the bot went on from; a sign-off offer; a question to another bot; a question mark in code or a URL.",
  doesNotProve: "that it is blocked on everything else too",
  whatToDo: "Answer it in that chat. Any message from you there ends the wait.",
  ofWorkflows: true,
  check: (bot) =>
    coalesce(
      waitsOf(bot)
        .filter(({ event }) => event.kind !== "approval")
        .map(({ event, text, endedAt }) => ({
          state: "waiting",
          summary: bot.agent.workflow ? oneLine(text, 300) : `${LEADS[event.kind] ?? "Asks"} ${quoted(text)}`,
          since: event.at,
          endedAt,
          events: [event],
          focus: text,
        })),
    ),
};
