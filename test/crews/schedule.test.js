import fc from "fast-check";
import { expect, test } from "vitest";
import { describeSchedule } from "../../server/crews/schedule-words.ts";
import { parseSchedule } from "../../server/crews/schedule.ts";

const MINUTE = 60_000;
const DAY = 1440 * MINUTE;
const at = (time) => Date.parse(`${time}Z`);
const scheduleOf = (text, zone = "UTC") => parseSchedule(text, zone).schedule;

test.each([
  ["@hourly", "2027-01-06T10:00", "2027-01-06T11:00"],
  ["@Daily", "2027-01-06T00:00", "2027-01-07T00:00"],
  ["@midnight", "2027-01-06T00:00", "2027-01-07T00:00"],
  ["@weekly", "2027-01-03T00:00", "2027-01-10T00:00"],
  ["@monthly", "2027-01-01T00:00", "2027-02-01T00:00"],
  ["@yearly", "2027-01-01T00:00", "2028-01-01T00:00"],
  ["@annually", "2027-01-01T00:00", "2028-01-01T00:00"],
  [" 00\t09  * * 7 ", "2027-01-03T09:00", "2027-01-10T09:00"],
  ["0 9 * * FRI-sun", "2027-01-03T09:00", "2027-01-08T09:00"],
  ["0 9 1 jul,Dec *", "2026-12-01T09:00", "2027-07-01T09:00"],
  ["0 9 5 * fri", "2027-01-05T09:00", "2027-01-08T09:00"],
  ["0 0 29 2 *", "2024-02-29T00:00", "2028-02-29T00:00"],
  ["CRON_TZ=Asia/Kolkata 0 9 * * *", "2027-01-06T03:30", "2027-01-07T03:30"],
  ["TZ=America/New_York @daily", "2027-01-06T05:00", "2027-01-07T05:00"],
])("%s runs at %s, then at %s", (text, previous, next) => {
  const schedule = scheduleOf(text);
  for (const time of [at(previous), at("2027-01-06T10:30"), at(next) - 1]) {
    expect([schedule.previous(time), schedule.next(time)]).toEqual([at(previous), at(next)]);
  }
});

test.each([
  ["a skipped time runs when the clocks change", "30 2 * * *", ["03-13T07:30", "03-14T07:00", "03-15T06:30"]],
  ["a repeated time runs once", "30 1 * * *", ["11-06T05:30", "11-07T05:30", "11-08T06:30"]],
  ["a step runs through both hours", "*/30 * * * *", ["11-07T05:30", "11-07T06:00", "11-07T06:30", "11-07T07:00"]],
  ["a morning run keeps to the wall clock", "0 9 * * *", ["03-13T14:00", "03-14T13:00"]],
])("summer time: %s", (_, text, times) => {
  const schedule = scheduleOf(text, "America/New_York");
  const runs = times.map((time) => at(`2027-${time}`));
  for (let time = runs[0]; time < runs.at(-1); time += 15 * MINUTE) {
    expect(schedule.previous(time)).toBe(runs.findLast((run) => run <= time));
    expect(schedule.next(time)).toBe(runs.find((run) => run > time));
  }
});

test.each([
  ["@every 30m", 30],
  ["@every 1h30m", 90],
  ["TZ=UTC @EVERY 1d 1.5h", 1530],
])("%s has no fixed runs", (text, minutes) => {
  const schedule = scheduleOf(text);
  expect([schedule.everyMs, schedule.previous(0), schedule.next(0)]).toEqual([minutes * MINUTE, null, null]);
});

test.each([
  ["five fields", ["", "0 9 * *", "0 0 9 * * *", "2026-10-01T00:00:00", "daily"]],
  [
    "cannot be read",
    ["0 9:30 * * *", "0 0 L * *", "0 0 15W * *", "0 0 * * 5#2", "0 0 ? * *", "0 0 1 * +MON", "1,,2 * * * *"],
  ],
  [
    "out of range",
    ["60 * * * *", "0 24 * * *", "0 0 0 * *", "0 0 1 13 *", "0 0 * * 8", "0 0 * mon *", "0 0 * * mon-xyz"],
  ],
  ["needs a step", ["*/0 * * * *", "*/90 * * * *"]],
  ["Write 5-59/15", ["5/15 * * * *"]],
  ["22-23,0-2", ["0 22-2 * * *"]],
  ["never fires", ["0 0 31 2 *", "0 0 31 4,6 *"]],
  ['Did you mean "@daily"?', ["@dayly"]],
  ["not an interval", ["@every", "@every 30", "@every 0m", "@every -5m", "@every 500ms", "@every 2 months"]],
  ["no known time zone", ["TZ=Mars/Olympus @daily", "TZ= @daily"]],
  ["abbreviation", ["TZ=BST @daily", "TZ=+02:00 @daily"]],
  ["at most 500", [`${"1,".repeat(300)}1 * * * *`]],
])("refuses with %s", (message, texts) => {
  for (const text of texts) expect(parseSchedule(text, "UTC").error, `for ${text}`).toContain(message);
});

test.each([
  ["*/5 * * * *", []],
  ["*/4 * * * *", ["under 5"]],
  ["*/7 * * * *", ["under 5"]],
  ["*/7 9 * * *", []],
  ["0,58 0,23 * * *", ["under 5"]],
  ["0,58 0,23 * * 1", []],
  ["@every 299s", ["under 5"]],
  ["@every 5m", []],
  ["0 0 */2 * 1", ["classic cron"]],
  ["0 0 1-31/2 * 1", []],
])("%s warns of %j", (text, parts) => {
  expect(parseSchedule(text, "UTC").warnings).toEqual(parts.map((part) => expect.stringContaining(part)));
});

/** A field as text, with the values that it stands for. */
function field(min, max) {
  const values = (from, to, step) =>
    Array.from({ length: Math.floor((to - from) / step) + 1 }, (_, i) => from + i * step);
  const value = fc.integer({ min, max });
  const step = fc.integer({ min: 1, max: max - min });
  const item = fc.oneof(
    value.map((n) => ({ text: `${n}`, values: [n] })),
    step.map((n) => ({ text: `*/${n}`, values: values(min, max, n) })),
    fc.tuple(value, value, step).map(([a, b, n]) => {
      const [from, to] = [Math.min(a, b), Math.max(a, b)];
      return { text: `${from}-${to}${n > 1 ? `/${n}` : ""}`, values: values(from, to, n) };
    }),
  );
  const list = fc.array(item, { minLength: 1, maxLength: 3 }).map((items) => ({
    text: items.map(({ text }) => text).join(","),
    values: items.flatMap((each) => each.values),
  }));
  return fc.oneof(fc.constant({ text: "*", values: values(min, max, 1) }), list);
}

/** Walks day by day, then minute by minute, from `start` on. Eight years always hold a 29 February. */
function oracle([minute, hour, day, month, weekday], start, direction) {
  const fires = (date) => {
    const byDay = day.values.includes(date.getUTCDate());
    const byWeekday = weekday.values.some((n) => n % 7 === date.getUTCDay());
    const either = day.text !== "*" && weekday.text !== "*";
    return month.values.includes(date.getUTCMonth() + 1) && (either ? byDay || byWeekday : byDay && byWeekday);
  };
  for (let time = start; Math.abs(time - start) < 8 * 366 * DAY; time += direction * MINUTE) {
    const date = new Date(time);
    if (!fires(date)) time = time - (time % DAY) + (direction > 0 ? DAY - MINUTE : 0);
    else if (hour.values.includes(date.getUTCHours()) && minute.values.includes(date.getUTCMinutes())) return time;
  }
  return null;
}

test("agrees with a brute-force search", () => {
  const patterns = fc.tuple(field(0, 59), field(0, 23), field(1, 31), field(1, 12), field(0, 7));
  const zones = fc.constantFrom(["UTC", 0], ["Asia/Kolkata", 330 * MINUTE], ["Pacific/Honolulu", -600 * MINUTE]);
  const times = fc.noBias(fc.integer({ min: at("2026-01-01T00:00"), max: at("2033-01-01T00:00") }));
  fc.assert(
    fc.property(patterns, zones, times, (fields, [zone, offset], time) => {
      const schedule = scheduleOf(fields.map(({ text }) => text).join(" "), zone);
      const wall = time - (time % MINUTE) + offset;
      const runs = [oracle(fields, wall, -1), oracle(fields, wall + MINUTE, 1)];
      const found = schedule ? [schedule.previous(time) + offset, schedule.next(time) + offset] : [null, null];
      expect(found).toEqual(runs);
    }),
    { numRuns: 1000 },
  );
});

test.each([
  ["0 21 * * mon-fri", "At 21:00, Monday through Friday (Europe/Berlin)"],
  ["TZ=UTC @weekly", "At 00:00, only on Sunday (UTC)"],
  ["0 9 * * 7", "At 09:00, only on Sunday (Europe/Berlin)"],
  ["0 9 1,15 * 1", "At 09:00, on day 1 and 15 of the month or on Monday (Europe/Berlin)"],
  ["0 9 1 3 1-5", "At 09:00, on day 1 of the month or Monday through Friday, only in March (Europe/Berlin)"],
  ["@every 90m", "Every 1 hour 30 minutes"],
  ["@every 1h", "Every hour"],
])("%s in words", (text, words) => {
  expect(describeSchedule(scheduleOf(text, "Europe/Berlin"))).toBe(words);
});
