import { ForemanError } from "../errors.ts";
import { DAY, HOUR, MINUTE, SECOND } from "../model/time.ts";

const ISO_MOMENT = /^(\d{4}-\d\d-\d\d)(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d{1,9})?)?(?:Z|[+-]\d\d:?\d\d)?)?$/;
const UNITS: Record<string, number> = { s: SECOND, m: MINUTE, h: HOUR, d: DAY };

/** An ISO 8601 date or time. With no zone it is this machine's. `name` says where it was given. */
export function parseMoment(text: string, name: string, alternative = ""): number {
  const written = text.trim().toUpperCase();
  const date = ISO_MOMENT.exec(written)?.[1];
  const time = Date.parse(written === date ? `${date}T00:00` : written.replace(" ", "T"));
  // Date.parse would take 30 February for a day in March.
  if (date && !Number.isNaN(time) && new Date(date).toISOString().startsWith(date)) return time;
  throw new ForemanError(
    `${name} cannot be "${text.slice(0, 80)}"`,
    `Give a time such as 2026-12-15T08:00:00Z${alternative}.`,
  );
}

/** "90m", "8h", "1d12h", in milliseconds. */
export function parseDuration(text: string): number | undefined {
  const written = text.toLowerCase().replaceAll(" ", "");
  if (!/^(?:\d{1,5}(?:\.\d{1,3})?[smhd]){1,4}$/.test(written)) return undefined;
  return [...written.matchAll(/([\d.]{1,9})(\w)/g)].reduce(
    (sum, [, count, unit = ""]) => sum + Number(count) * (UNITS[unit] ?? 0),
    0,
  );
}
