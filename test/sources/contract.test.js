// What every source has to do.
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { person, says, widget } from "../../fixtures/entries.ts";
import { accountOf, appRig, at, bot, captureRig, foremanOn, gbotRig, isoAt, linesOf, numbered, viewOf } from "./rig.js";

const SOURCES = [
  ["gbot 0.2", () => gbotRig("0.2")],
  ["gbot 0.3", () => gbotRig("0.3")],
  ["gbot 0.4", () => gbotRig("0.4")],
  ["app", appRig],
  ["capture", captureRig],
];

const hello = says(at(-9), "The figures are in the sheet.", { id: "hello" });
const question = widget(at(-5), "Which branch?", ["main"], { id: "question" });
const request = person(at(-5), "Check the build.", { id: "request" });

describe.each(SOURCES)("%s", (_, makeRig) => {
  async function start() {
    const rig = makeRig();
    return { rig, ...(await foremanOn([rig])) };
  }

  it("gives the roster, evidence in a private file, and one unknown for one unreadable thread", async () => {
    const { look, dataDir } = await start();
    const agents = [
      bot("a", { name: "Scout", title: "Releases", description: "Watch the build." }),
      bot("b"),
      bot("c"),
      bot("g", { isGroup: true, memberIds: ["a", "b"] }),
    ];
    const view = await look(0, { agents, threads: { a: [hello, question], b: [hello], c: null } });

    expect(view.source).toMatchObject({ status: "fresh", observedAt: isoAt(0) });
    expect(view.observation.roster).toMatchObject([
      { id: "a", name: "Scout", kind: "bot", profile: { title: "Releases", instructions: "Watch the build." } },
      { id: "b" },
      { id: "c" },
      { id: "g", kind: "group", members: ["a", "b"] },
    ]);
    expect(view.states).toEqual({ a: "waiting", b: "clear", c: "unknown" });
    const [{ path, line }] = view.card("a").detections[0].evidence;
    expect(JSON.parse(linesOf(path)[line - 1]).entry).toEqual(question);
    const kept = ["", ...readdirSync(dataDir, { recursive: true })];
    expect(kept.filter((name) => statSync(join(dataDir, name)).mode & 0o077)).toEqual([]);
  });

  it("keeps history beyond the window, and reports what it never saw", async () => {
    const { look, restart } = await start();
    await look(0, accountOf({ a: numbered(1, 120) }));
    const slid = await look(6, accountOf({ a: numbered(1, 300) }));
    expect(slid.ids("a")).toEqual(numbered(1, 300).map(({ id }) => id));
    expect(slid.shift.notes).toEqual([]);

    const jumped = await (await restart()).look(12, accountOf({ a: numbered(1, 600) }));
    expect(jumped.ids("a")).toHaveLength(500);
    expect(jumped.shift.notes).toMatchObject([{ indicator: "transcript-gap", evidence: [{ entry: "e401" }] }]);
  });

  it("counts a changed entry in its latest form, leaves old lines put, and replays the earlier form", async () => {
    const { look, monitor } = await start();
    const before = await look(0, accountOf({ a: [hello, question] }));
    const lines = linesOf(before.thread("a").path);
    const after = await look(30, accountOf({ a: [hello, { ...question, respondedValue: "main" }] }));

    expect(after.thread("a").events).toMatchObject([{ line: 2 }, { status: "answered", changedAt: at(30), line: 4 }]);
    expect(after.card("a")).toMatchObject({ state: "clear", working: true });
    expect(linesOf(after.thread("a").path).slice(0, -1)).toEqual(lines);
    expect(viewOf(monitor, at(29)).card("a").detections).toEqual(before.card("a").detections);
    expect(viewOf(monitor, at(-6)).ids("a")).toEqual(["hello"]);
  });

  it("drops a removed entry, but takes a chat that comes back empty for a failed read", async () => {
    const { look, monitor } = await start();
    await look(0, accountOf({ a: [hello, question] }));
    expect((await look(6, accountOf({ a: [hello] }))).states).toEqual({ a: "clear" });
    expect(viewOf(monitor, at(5)).states).toEqual({ a: "waiting" });

    const emptied = await look(12, accountOf({ a: [] }));
    expect(emptied.ids("a")).toEqual(["hello"]);
    expect(emptied.card("a")).toMatchObject({ state: "unknown", asOf: isoAt(6) });
  });

  it("judges a thread that fails as of when it was last good", async () => {
    const { look } = await start();
    await look(0, accountOf({ a: [request], b: [request] }));
    await look(6, accountOf({ a: null, b: [request] }));
    const view = await look(60);
    expect(view.card("a")).toMatchObject({ state: "unknown", asOf: isoAt(0) });
    expect(view.ids("a")).toEqual(["request"]);
  });

  it("keeps the last observation when a refresh fails, also across a restart, and recovers", async () => {
    const { rig, look, restart } = await start();
    const account = accountOf({ a: [request], b: [question] });
    await look(0, account);

    for (const view of [await look(60, rig.fail), await (await restart()).look(61)]) {
      const words = expect.stringMatching(/\w+ \w+/);
      expect(view.source).toMatchObject({ status: "stale", observedAt: isoAt(0), error: words, fix: words });
      expect(view.states).toEqual({ a: "clear", b: "waiting" });
      expect(view.card("a").asOf).toBe(isoAt(0));
    }
    const mended = await look(62, account);
    expect(mended.source.status).toBe("fresh");
    expect(mended.card("a")).toMatchObject({ state: "stopped", asOf: undefined });
  });

  it("takes a suddenly empty roster for a failed read", async () => {
    const { look } = await start();
    await look(0, accountOf({ a: [question] }));
    const view = await look(6, accountOf({}));
    expect(view.source).toMatchObject({ status: "stale", error: expect.stringContaining("came back empty") });
    expect(view.states).toEqual({ a: "waiting" });
    expect((await look(6.1, accountOf({ a: [question] }))).source.status).toBe("fresh");
  });

  it("has failed when it has never been read", async () => {
    const { rig, look } = await start();
    rig.set(accountOf({ a: [] }));
    const view = await look(0, rig.fail);
    expect(view.source).toMatchObject({ status: "failed", observedAt: null });
    expect(view.observation.roster).toBeNull();
  });
});
