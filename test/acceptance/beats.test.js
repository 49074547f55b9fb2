import { expect, it } from "vitest";
import { BEATS, accountAt } from "../../fixtures/demo/beats.ts";
import { DEMO_CREWS } from "../../fixtures/demo/crews.ts";
import { until, workspace } from "../support/bin.js";
import { watching } from "../support/watching.js";

const TURNS = [
  "stall",
  "loop",
  "handoff-drop",
  "vm-collision",
  "silent-bot",
  "unverified-claim",
  "silent-routine",
  "waiting-on-human",
];

const fired = ({ cards }) =>
  [...new Set(cards.flatMap(({ detections }) => detections.map(({ indicator }) => indicator)))].toSorted(
    (a, b) => TURNS.indexOf(a) - TURNS.indexOf(b),
  );
const shiftAt = async (url) => (await fetch(`${url}/api/board`)).json();

it("nothing fires in the first beat, and one more indicator in each of the next eight", async () => {
  const files = Object.fromEntries(Object.entries(DEMO_CREWS).map(([name, text]) => [`crews/${name}`, text]));
  const space = watching(accountAt(0), { files });
  expect(BEATS.map(({ fires }) => fires)).toEqual([null, ...TURNS]);
  for (const [index, { at }] of BEATS.entries()) {
    space.save(accountAt(at));
    const shift = await space.json("report", "--now", new Date(at).toISOString());
    expect(fired(shift)).toEqual(TURNS.slice(0, index));
    expect(shift.notes.map(({ indicator }) => indicator)).toEqual(index === 8 ? ["root-blocker"] : []);
  }
});

it("board-demo plays the night as a fixture, and starts again", async () => {
  const { url } = await workspace().script("board-demo.mjs", "--seconds", "0.5");
  await until(async () => fired(await shiftAt(url)).length >= 7);
  const again = await until(async () => {
    const shift = await shiftAt(url);
    return fired(shift).length === 0 && shift;
  });
  expect(again.shift.key).toContain("fixture");
  expect(again.cards).toHaveLength(13);
});

it("board-fixture serves one frozen shift", async () => {
  const { url } = await workspace().script("board-fixture.mjs");
  const { shift, cards } = await shiftAt(url);
  expect(shift).toMatchObject({ key: "fixture 2026-12-14T07:00Z/2026-12-15T07:00Z", fixture: true });
  expect(new Set(cards.map(({ state }) => state)).size).toBe(7);
});
