// The wall clock in the config's time zone, where "HH:MM" and "YYYY-MM-DD" compare as text.
import type { Destination } from "../model/settings.ts";
import { DAY, iso } from "../model/time.ts";
import { createClock } from "../text/clock.ts";

export function wallClock(time: number, timezone: string): { day: string; time: string } {
  const [day = "", hour = ""] = createClock(timezone, iso(0))(iso(time)).split(" ");
  return { day, time: hour };
}

export const dayBefore = (day: string): string => iso(Date.parse(day) - DAY).slice(0, 10);

export function isQuiet({ quietHours }: Destination, now: number, timezone: string): boolean {
  if (!quietHours) return false;
  const { from, to } = quietHours;
  const { time } = wallClock(now, timezone);
  return from < to ? time >= from && time < to : time >= from || time < to;
}
