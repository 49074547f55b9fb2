import { DAY } from "../model/time.ts";

/** Tells an ISO time as a reader would say it. */
export type Clock = (time: string | null) => string;

/**
 * Times in `timezone`, each no longer than it takes to place it from `now`: "03:12" on the same day, "Fri 23:10"
 * within the week, else "2026-12-01 23:10".
 */
export function createClock(timezone: string, now: string): Clock {
  const format = new Intl.DateTimeFormat("en-US", {
    timeZone: timezone,
    weekday: "short",
    year: "numeric",
    month: "2-digit",
    day: "2-digit",
    hour: "2-digit",
    minute: "2-digit",
    hourCycle: "h23",
  });
  const read = (time: string) => {
    const part = Object.fromEntries(format.formatToParts(Date.parse(time)).map(({ type, value }) => [type, value]));
    return {
      date: `${part.year}-${part.month}-${part.day}`,
      weekday: part.weekday,
      hour: `${part.hour}:${part.minute}`,
    };
  };
  const today = read(now).date;
  return (time) => {
    if (time === null) return "time unknown";
    const { date, weekday, hour } = read(time);
    if (date === today) return hour;
    return `${Math.abs(Date.parse(time) - Date.parse(now)) < 6 * DAY ? weekday : date} ${hour}`;
  };
}
