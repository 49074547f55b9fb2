import { callsOf, expectsWork, isHandoff } from "../activity/calls.ts";
import { type Scene, nameOf } from "../activity/scene.ts";
import { bodyOf } from "../activity/turns.ts";
import { groupBy } from "../model/collections.ts";
import { nameKey } from "../model/crew.ts";
import { needsNoReply } from "../wording/index.ts";
import { type BoardNote, type Finding, type Indicator, coalesce, overdue, quoted } from "./indicator.ts";

/** Work handed this shift to a bot that is not on the account. */
function strays(scene: Scene): BoardNote[] {
  if (!scene.roster) return [];
  const mentioned = [...scene.audiences].flatMap(([event, audience]) =>
    audience.strays
      .filter(({ addressed, subject, sentence }) => !subject && !needsNoReply(addressed ? audience.body : sentence))
      .map(({ name }) => ({ event, name })),
  );
  const sent = scene.direct
    .filter(({ to, text }) => to && !scene.agents.has(to.id) && !needsNoReply(text))
    .map((event) => ({ event, name: nameOf(scene, event.to) }));
  const recent = [...mentioned, ...sent].filter(({ event }) => (event.at ?? scene.from) >= scene.from);
  return [...groupBy(recent, ({ name }) => nameKey(name)).values()].map((found) => {
    const events = found.map(({ event }) => event);
    const senders = new Set(events.map(({ author }) => (author ? nameOf(scene, author) : "You")));
    return {
      indicator: "handoff-drop",
      summary: `${[...senders].join(" and ")} handed work to ${found[0]?.name}, who is not on the account`,
      bots: events.flatMap(({ author }) => author?.id ?? []),
      events,
    };
  });
}

export const handoffDrop: Indicator = {
  id: "handoff-drop",
  gives: "stopped, on the receiver",
  firesWhen:
    "Another bot named it in a group (`@Name`; the longest name wins) or sent it a direct message, and it has said nothing anywhere for `handoffMinutes` since. It gives a note when the name is declared, or opens the message, but is not on the account.",
  silentOn:
    "Thanks and FYIs; a reply that asks for nothing; email addresses, package scopes, `@everyone` and names in passing.",
  notLocal: "a local session is in no group",
  notMember: "a local member is in no group",
  doesNotProve: "that no answer will come",
  whatToDo: "Send the handoff to the receiver yourself. If it stays silent, check that it is in that group.",
  readsSilence: true,
  check: (bot) =>
    coalesce(
      [...callsOf(bot).values()].flatMap((call): Finding[] => {
        const { event, relief } = call;
        if (!isHandoff(call) || event.at === null) return [];
        const span = overdue(bot, { event, since: event.at, relief }, bot.thresholds.handoffMinutes);
        if (!span || !expectsWork(bot, call)) return [];
        const summary = `Nothing since ${nameOf(bot.scene, event.author)} handed over ${quoted(bodyOf(bot, event) || event.text)}`;
        return [{ state: "stopped", summary, ...span, events: [event] }];
      }),
    ),
  notes: strays,
};
