import type { Bot } from "../activity/scene.ts";
import { type Silence, lastCheckIn, missedRun, silencesOf } from "../activity/silences.ts";
import { HOUR, MINUTE } from "../model/time.ts";
import { type Finding, type Indicator, quoted, unlessUnseen } from "./indicator.ts";

function findingOf(bot: Bot, silence: Silence): Finding[] {
  const { after, from, to, ended } = silence;
  let firesAt = from === null ? undefined : from + bot.thresholds.silentHours * HOUR;
  if (firesAt !== undefined && firesAt > to) return [];

  const routines = bot.declared?.routines ?? [];
  const checkIns = routines.flatMap((routine) => lastCheckIn(bot, routine, to) ?? []);
  const knownFrom = from ?? (checkIns.length > 0 ? Math.min(...checkIns) : null);
  if (routines.length > 0 && knownFrom !== null) {
    const missed = routines.flatMap((routine) => missedRun(bot, routine, silence, knownFrom) ?? []);
    if (missed.length === 0) return [];
    firesAt = Math.max(firesAt ?? 0, Math.min(...missed) + bot.thresholds.routineGraceMinutes * MINUTE);
  }
  const never = bot.thread.events.length > 0 ? "It has never said anything" : "Its thread is empty";
  const summary = after && bot.activity.length > 0 ? `Silent since it said ${quoted(after.text)}` : never;
  return [
    { state: "quiet", summary, since: from, firesAt, endedAt: ended ? to : undefined, events: after ? [after] : [] },
  ];
}

export const silentBot: Indicator = {
  id: "silent-bot",
  gives: "quiet",
  firesWhen: "Its thread is empty, or it has said nothing anywhere for `silentHours`.",
  silentOn: "A thread that could not be read; a bot whose declared routines have missed no run.",
  notLocal: "a local session is idle until it is asked",
  notMember: "a local member is idle until it is dispatched",
  doesNotProve: "that it failed: it may have had nothing to do",
  whatToDo:
    "Check that something still wakes it. If it is meant to be idle, declare its routines or have it ignore this indicator.",
  readsSilence: true,
  check(bot) {
    const findings = silencesOf(bot).flatMap((silence) => findingOf(bot, silence));
    return unlessUnseen(bot, findings);
  },
};
