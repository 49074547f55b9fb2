import { Cron, CronPattern } from "croner";
import { isTimezone, timezoneFault } from "../config/timezone.ts";
import { quote, suggest } from "../files/problems.ts";
import type { Schedule } from "../model/crew.ts";
import { readFields } from "./cron-fields.ts";

type Parsed = { schedule: Schedule; warnings: string[] } | { error: string };

const MAX_LENGTH = 500;
const MIN_GAP_MINUTES = 5;
const TOO_OFTEN = `Some runs are under ${MIN_GAP_MINUTES} minutes apart, which Grok Bot does not allow. Space them out.`;
const UNIT_MS: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };
const ALIASES = new Map([
  ["@hourly", "0 * * * *"],
  ["@daily", "0 0 * * *"],
  ["@midnight", "0 0 * * *"],
  ["@weekly", "0 0 * * 0"],
  ["@monthly", "0 0 1 * *"],
  ["@yearly", "0 0 1 1 *"],
  ["@annually", "0 0 1 1 *"],
]);

function splitZone(text: string): { zone?: string; body: string } {
  const [prefix = "", zone] = /^\s*(?:CRON_)?TZ=(\S*)/i.exec(text) ?? [];
  return { zone, body: text.slice(prefix.length).trim().toLowerCase() };
}

/** The five numeric fields that a schedule other than `@every` comes to. */
export function cronFields(text: string): string[] | { error: string } {
  const { body } = splitZone(text);
  const pattern = ALIASES.get(body) ?? body;
  if (!pattern.startsWith("@")) return readFields(pattern);
  return { error: `Unknown schedule ${quote(body)}. ${suggest(body, [...ALIASES.keys(), "@every 30m"])}` };
}

function parseInterval(text: string, timezone: string, interval: string): Parsed {
  let everyMs = 0;
  const unread = interval.replace(/\s*(\d+(?:\.\d+)?)([smhd])/gy, (_, count: string, unit: string) => {
    everyMs += Math.round(Number(count) * (UNIT_MS[unit] ?? 0));
    return "";
  });
  if (unread !== "" || everyMs < 1000 || !Number.isSafeInteger(everyMs)) {
    return {
      error: `${quote(interval.trim())} is not an interval. Write "@every 30m" or "@every 1h30m", in s, m, h or d.`,
    };
  }
  const schedule = { text, timezone, everyMs, previous: () => null, next: () => null };
  return { schedule, warnings: everyMs < MIN_GAP_MINUTES * 60_000 ? [TOO_OFTEN] : [] };
}

/** The first `count` days on which the fields fire. Needs no zone, and so no Intl. */
function firingDays(fields: string[], count: number): number[] {
  const days = new Cron(["0", "0", ...fields.slice(2)].join(" "), { mode: "5-part", utcOffset: 0 });
  return days.nextRuns(count, new Date(Date.UTC(2000, 0))).map(Number);
}

function runsTooOften(fields: string[]): boolean {
  const { hour, minute } = new CronPattern(fields.join(" "), undefined, { mode: "5-part" });
  const times = hour.flatMap((h, i) => (h ? minute.flatMap((m, j) => (m ? [i * 60 + j] : [])) : []));
  if (times.some((time, i) => time - (times[i - 1] ?? -Infinity) < MIN_GAP_MINUTES)) return true;
  const overMidnight = 24 * 60 - Math.max(...times) + Math.min(...times);
  if (overMidnight >= MIN_GAP_MINUTES) return false;
  return firingDays(fields, 400).some((day, i, days) => day - (days[i - 1] ?? -Infinity) === UNIT_MS.d);
}

function warningsOf(fields: string[]): string[] {
  const [, , day = "*", , weekday = "*"] = fields;
  const warnings = runsTooOften(fields) ? [TOO_OFTEN] : [];
  if (day !== "*" && weekday !== "*" && (day.startsWith("*") || weekday.startsWith("*"))) {
    warnings.push(
      `This runs when the day matches ${day} or the weekday matches ${weekday}, where classic cron wants both. Set one of them to *, or write out its range.`,
    );
  }
  return warnings;
}

/** Reads a schedule in Grok Bot's grammar. A `CRON_TZ=` or `TZ=` prefix outranks `timezone`. */
export function parseSchedule(text: string, timezone: string): Parsed {
  if (text.length > MAX_LENGTH) return { error: `A schedule has at most ${MAX_LENGTH} characters. Shorten it.` };
  const { zone: prefixed, body } = splitZone(text);
  const zone = prefixed ?? timezone;
  const fault = prefixed === undefined && isTimezone(zone) ? undefined : timezoneFault(zone);
  if (fault) return { error: `The schedule's zone ${fault}` };
  if (body.startsWith("@every")) return parseInterval(text, zone, body.slice("@every".length));

  const fields = cronFields(text);
  if ("error" in fields) return fields;
  if (firingDays(fields, 1).length === 0) {
    return { error: `${quote(body)} never fires: no such month has such a day. Change the day or the month.` };
  }
  const cron = new Cron(fields.join(" "), {
    mode: "5-part",
    ...(zone === "UTC" ? { utcOffset: 0 } : { timezone: zone }),
  });
  const schedule: Schedule = {
    text,
    timezone: zone,
    // croner counts in whole seconds, and leaves out a run at the very second that it is given.
    previous: (time) => cron.previousRuns(1, new Date(Math.floor(time / 1000) * 1000 + 1000))[0]?.getTime() ?? null,
    next: (time) => cron.nextRun(new Date(time))?.getTime() ?? null,
  };
  return { schedule, warnings: warningsOf(fields) };
}
