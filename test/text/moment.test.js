import { expect, it } from "vitest";
import { parseDuration, parseMoment } from "../../server/text/moment.ts";

it.each([
  ["2026-12-15T08:00:00Z", "2026-12-15T08:00:00.000Z"],
  ["2026-12-15t09:00+01:00", "2026-12-15T08:00:00.000Z"],
  ["2026-12-15T09:00:00+0100", "2026-12-15T08:00:00.000Z"],
  [" 2026-12-15 08:00 ", "2026-12-15T08:00:00.000Z"],
  ["2026-12-15", "2026-12-15T00:00:00.000Z"],
])("%s is %s", (text, moment) => expect(parseMoment(text, "--now")).toBe(Date.parse(moment)));

it.each(["", "8", "yesterday", "01/02/2026", "2026-02-30T00:00Z", "2026-13-01", "2026-12-15T25:00Z"])(
  "%j is no moment",
  (text) => expect(() => parseMoment(text, "--now")).toThrow("--now cannot be"),
);

it.each([
  ["90m", 5_400_000],
  ["1.5H", 5_400_000],
  ["1d 12h", 129_600_000],
  ["8", undefined],
  ["-1h", undefined],
])("%s lasts %s", (text, ms) => expect(parseDuration(text)).toBe(ms));
