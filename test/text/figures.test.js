import { expect, test } from "vitest";
import { createClock } from "../../server/text/clock.ts";
import { expiryInWords, measuresInWords } from "../../server/text/figures.ts";

const NOW = "2027-01-09T06:00:00Z";
const clock = createClock("Asia/Kolkata", NOW);

test.each([
  ["2027-01-08T18:30:00Z", "00:00"],
  ["2027-01-08T18:29:00Z", "Fri 23:59"],
  ["2027-01-02T06:00:00Z", "2027-01-02 11:30"],
  [null, "time unknown"],
])("the clock tells %s as %s", (time, words) => expect(clock(time)).toBe(words));

const NONE = { stepsPerTask: null, firstResponseSeconds: null, sends: null, wakes: null, partial: false };

test.each([
  [{}, "measures unknown"],
  [{ sends: 0 }, "0 sent, wakes unknown, steps unknown, reply time unknown"],
  [
    { sends: 3, wakes: { person: 0, peer: 1, other: 0 }, stepsPerTask: 1.5, firstResponseSeconds: 0, partial: true },
    "at least 3 sent, at least 1 wake (1 by bots), 1.5 steps a task, replies in 0s",
  ],
])("measures %j", (measures, words) => expect(measuresInWords({ ...NONE, ...measures }).join(", ")).toBe(words));

test.each([
  ["2027-01-09T06:10:00Z", "10m left: may lapse at 11:40"],
  [NOW, "may have lapsed at 11:30"],
  [undefined, null],
])("an approval that expires at %s", (expiresAt, words) =>
  expect(expiryInWords({ expiresAt }, NOW, clock)).toBe(words),
);
