import { once } from "../model/collections.ts";
import { type Routine, nameKey } from "../model/crew.ts";
import type { Event } from "../model/event.ts";
import { MINUTE } from "../model/time.ts";
import type { Bot } from "./scene.ts";
import { EARLY_RUN } from "./turns.ts";

/** A stretch in which a bot did nothing, anywhere. */
export interface Silence {
  /** Its last activity; or, for a bot that never spoke, the first thing that it was told. */
  after?: Event;
  /** Null when nothing was ever said by it or in its thread. */
  from: number | null;
  to: number;
  ended: boolean;
}

/** Those that reach into this shift. The last one lasts. */
export const silencesOf = once((bot: Bot): Silence[] => {
  const silences: Silence[] = [];
  let after =
    bot.activity.length > 0 ? undefined : bot.thread.events.find(({ at, by }) => at !== null && by !== "product");
  for (const event of bot.activity) {
    if (event.at === null) continue;
    if (after && event.at >= bot.scene.from) silences.push({ after, from: after.at, to: event.at, ended: true });
    after = event;
  }
  silences.push({ after, from: after?.at ?? null, to: bot.now, ended: false });
  return silences;
});

const checkInsOf = once(({ declared, scene }: Bot) => {
  const names = new Set(declared && [declared.name, ...declared.previously].map(nameKey));
  return scene.records.checkIns.filter(({ name }) => names.has(nameKey(name)));
});

/** A verified delivery shows that a routine ran, though it posted nothing. */
export const lastCheckIn = (bot: Bot, { name }: Routine, until: number): number | undefined =>
  checkInsOf(bot).findLast(({ routine, at }) => at <= until && nameKey(routine) === nameKey(name))?.at;

/** When a routine's first run came due, at `notBefore` or later, whose grace ran out within a silence. */
export function missedRun(bot: Bot, routine: Routine, silence: Silence, notBefore = 0): number | undefined {
  const { schedule } = routine;
  const until = silence.to - bot.thresholds.routineGraceMinutes * MINUTE;
  const spokeAt = bot.activity.length > 0 ? silence.from : null;
  const ranAt = Math.max(spokeAt ?? -Infinity, lastCheckIn(bot, routine, silence.to) ?? -Infinity);
  const after = Math.max(notBefore - 1, ranAt + EARLY_RUN);
  if (until <= after) return undefined;
  // The runs of an interval have no known times, but one of them falls in any stretch of its length.
  const due = schedule.everyMs === undefined ? schedule.next(after) : after + schedule.everyMs;
  return due !== null && due <= until ? due : undefined;
}
