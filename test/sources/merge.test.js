import { expect, it } from "vitest";
import { person, says, widget } from "../../fixtures/entries.ts";
import { accountOf, appRig, at, bot, foremanOn, gbotRig, numbered, setClock, viewOf } from "./rig.js";

const hello = says(at(-9), "The figures are in the sheet.", { id: "hello" });
const request = person(at(-5), "Check the build.", { id: "request" });
const reply = says(at(-3), "It is green.", { id: "reply" });
const question = widget(at(-2), "Which branch?", ["main"], { id: "question" });
const answered = { ...question, respondedValue: "main" };

/**
 * An hour into the night, each side is fresh, stale since its start, or has failed without ever being read. The app
 * may also know that its copy is behind.
 */
async function merged([gbotIs, ofGbot], [appIs, ofApp]) {
  const [gbot, app] = [gbotRig(), appRig()];
  const foreman = await foremanOn([gbot, app]);
  const accountFor = (side) => (side.agents ? side : accountOf({ a: side }));
  setClock(0);
  if (appIs === "stale") app.set(accountFor(ofApp));
  if (gbotIs === "stale") await foreman.look(0, () => gbot.set(accountFor(ofGbot)));
  const view = await foreman.look(60, () => {
    if (gbotIs === "fresh") gbot.set(accountFor(ofGbot));
    else gbot.fail();
    if (appIs === "fresh") app.set(accountFor(ofApp));
    if (appIs === "behind") app.set({ agents: [bot("a", { lastActivityAt: at(-3) })], threads: { a: ofApp } });
  });
  return { ...view, ...foreman };
}

it.each(
  [
    ["fresh", [request, reply], "fresh", [request, reply], "clear", "request reply"],
    ["fresh", [request, reply], "fresh", [request], "clear", "request reply"],
    ["fresh", [request], "fresh", [request, reply], "clear", "request reply"],
    ["fresh", [request, reply], "behind", [request], "clear", "request reply"],
    ["fresh", [request, reply], "stale", [hello, request], "clear", "hello request reply"],
    ["fresh", [request], "stale", [request], "stopped", "request"],
    ["fresh", [hello], "stale", [hello, question], "clear", "hello"],
    ["fresh", [request], "failed", null, "stopped", "request"],
    ["fresh", null, "fresh", [question], "waiting", "question"],
    ["fresh", [question], "fresh", null, "waiting", "question"],
    ["fresh", null, "fresh", null, "unknown", ""],
    ["stale", [request], "fresh", [request, reply], "clear", "request reply"],
    ["stale", [request, reply], "fresh", [request], "clear", "request reply"],
    ["stale", [request, reply], "behind", [request], "clear", "request reply"],
    ["stale", [request], "stale", [request], "clear", "request"],
    ["stale", [request], "failed", null, "clear", "request"],
    ["failed", null, "fresh", [request], "stopped", "request"],
    ["failed", null, "behind", [request], "unknown", "request"],
    ["failed", null, "stale", [request], "clear", "request"],
    ["fresh", [answered], "fresh", [question], "clear", "question"],
    ["fresh", [question], "fresh", [answered], "clear", "question"],
    ["fresh", [answered], "stale", [question], "clear", "question"],
    ["stale", [question], "fresh", [answered], "clear", "question"],
  ].map(([gbotIs, ofGbot, appIs, ofApp, state, ids]) => ({ gbotIs, ofGbot, appIs, ofApp, state, ids })),
)("%#: gbot $gbotIs and the app $appIs give one card, $state", async ({ gbotIs, ofGbot, appIs, ofApp, state, ids }) => {
  const sideOf = (thread) => accountOf({ a: thread });
  const view = await merged([gbotIs, sideOf(ofGbot)], [appIs, appIs === "behind" ? ofApp : sideOf(ofApp)]);
  expect(view.shift.cards).toMatchObject([{ id: "a", state }]);
  expect(view.ids("a").join(" ")).toBe(ids);
});

it("replays a card as open before either side saw its answer", async () => {
  const { monitor } = await merged(["stale", [question]], ["fresh", [answered]]);
  expect(viewOf(monitor, at(30)).states).toEqual({ a: "waiting" });
});

it("lets no stale roster bring back a deleted bot, and joins two fresh ones", async () => {
  const [fewer, more] = [accountOf({ a: [hello] }), accountOf({ a: [hello], b: [hello] })];
  expect((await merged(["fresh", fewer], ["stale", more])).states).toEqual({ a: "clear" });
  expect((await merged(["fresh", fewer], ["fresh", more])).states).toEqual({ a: "clear", b: "clear" });
});

it.each([
  ["fills what the other never saw", ["fresh", numbered(1, 300)], ["stale", numbered(1, 120)], 300, []],
  ["reports what neither saw", ["fresh", numbered(1, 400)], ["stale", numbered(1, 120)], 320, ["e201"]],
  ["reports it though the newer copy is short", ["stale", numbered(1, 9)], ["fresh", numbered(20, 29)], 19, ["e20"]],
])("%s", async (_, gbot, app, length, gaps) => {
  const view = await merged(gbot, app);
  expect(new Set(view.ids("a")).size).toBe(length);
  expect(view.ids("a")).toHaveLength(length);
  expect(view.gaps("a")).toEqual(gaps);
});
