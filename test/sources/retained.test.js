import { appendFileSync, existsSync, readFileSync, readdirSync, statSync, truncateSync, utimesSync } from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { says, widget } from "../../fixtures/entries.ts";
import { entryOf } from "../../server/sources/retained/history.ts";
import { Transcript } from "../../server/sources/retained/transcript.ts";
import { workspace } from "../support/bin.js";
import { put, scratch } from "../support/scratch.js";
import { writeCaptureFolder } from "../../fixtures/layout.js";
import { accountOf, at, captureRig, foremanOn, linesOf, numbered } from "./rig.js";

const idsOf = (entries) => entries.map(({ id }) => id);
const gapsOf = (transcript) => idsOf(transcript.events().filter(({ afterGap }) => afterGap));

function reload(dir) {
  const transcript = new Transcript(dir, "a");
  const numbers = readdirSync(dir).map((name) => Number(name.split(".")[1]));
  transcript.sync(numbers.toSorted((a, b) => a - b));
  return transcript;
}

/** A transcript that has taken in each window, a minute apart. All but the first say that older entries exist. */
function after(windows) {
  const dir = scratch();
  const transcript = new Transcript(dir, "a");
  windows.forEach((window, index) => transcript.merge(window, index > 0, at(index)));
  return Object.assign(transcript, { dir });
}

describe("a transcript", () => {
  const [e1, e2, e3, e4, e5] = numbered(1, 5);

  it.each([
    ["a wider window fills a gap", [[e1], [e4], [e1, e2, e3, e4]], "e1 e2 e3 e4", ""],
    ["a wider window narrows a gap", [[e1], [e4], [e3, e4]], "e1 e3 e4", "e3"],
    ["a gap outlives the entry after it", [[e1], [e3, e4], [{ ...e1, id: "e2" }, e4]], "e1 e2 e4", "e2"],
    ["sequence numbers show that windows touch", [[{ ...e1, seq: 1 }], [{ ...e2, seq: 2 }]], "e1 e2", ""],
    [
      "an old entry that moves to the end removes nothing",
      [
        [e1, e2, e3, e4],
        [e4, e5, e1],
      ],
      "e1 e2 e3 e4 e5",
      "",
    ],
    [
      "nor does it take a new one ahead of older ones",
      [
        [e1, e2, e3],
        [e1, e3, e4, e2],
      ],
      "e1 e2 e3 e4",
      "",
    ],
    [
      "a removed entry comes back to its place",
      [
        [e1, e2, e3],
        [e1, e3],
        [e1, e2, e3],
      ],
      "e1 e2 e3",
      "",
    ],
    ["what is no entry is passed over", [[null, e1, 7, [], e1]], "e1", ""],
  ])("%s", (_, windows, ids, gaps) => {
    const transcript = after(windows);
    expect([idsOf(transcript.events()).join(" "), gapsOf(transcript).join(" ")]).toEqual([ids, gaps]);
  });

  it("writes nothing for what it holds, an entry with no id or after a gap included", () => {
    const window = [e4, { kind: "notice", text: "Hello" }];
    expect(linesOf(after([[e1], window, window, window]).path)).toHaveLength(4);
  });

  it("keeps one copy a minute of a reply that streams, and its last form", () => {
    const transcript = after([]);
    for (let second = 0; second <= 90; second++) {
      transcript.merge([says(at(0), `Word ${second}`, { id: "r", streaming: second < 90 })], false, at(second / 60));
    }
    expect(linesOf(transcript.path)).toHaveLength(4);
    expect(transcript.events()).toMatchObject([{ text: "Word 90", status: "done" }]);
  });

  it("keeps four files, its order and its evidence, and says that its start is missing", () => {
    const all = numbered(1, 7000);
    const windows = [];
    for (let end = 100; end <= all.length; end += 100) {
      // Each window edits its oldest entry, so that an entry's rows lie in two files.
      const [oldest, ...rest] = all.slice(Math.max(0, end - 200), end);
      windows.push([{ ...oldest, edited: true }, ...rest]);
    }
    const transcript = after(windows);
    const events = transcript.events();
    expect(readdirSync(transcript.dir)).toHaveLength(4);
    expect(events.length).toBeGreaterThan(3000);
    expect(idsOf(events)).toEqual(idsOf(all.slice(-events.length)));
    expect(gapsOf(transcript)).toEqual([events[0].id]);
    expect(JSON.parse(linesOf(events[0].path)[events[0].line - 1]).id).toBe(events[0].id);
    expect(reload(transcript.dir).events()).toEqual(events);
  });

  it("stays bounded, and whole, while a window never slides", () => {
    const edited = (round) => numbered(2, 200).map((entry) => ({ ...entry, round }));
    const transcript = after(Array.from({ length: 60 }, (_, round) => [e1, ...edited(round)]));
    expect(readdirSync(transcript.dir)).toHaveLength(4);
    expect(transcript.events().map(entryOf)).toEqual([e1, ...edited(59)]);
  });

  it("folds any run of sliding, editing and removing to the thread, and reloads the same", () => {
    const step = fc.record({
      add: fc.nat(4),
      edit: fc.option(fc.nat()),
      remove: fc.option(fc.nat()),
      restart: fc.boolean(),
    });
    const property = fc.property(fc.integer({ min: 7, max: 12 }), fc.array(step, { maxLength: 25 }), (size, steps) => {
      const dir = scratch();
      let transcript = new Transcript(dir, "a");
      const thread = numbered(1, 1);
      let count = 1;
      transcript.merge(thread, false, at(-1));
      steps.forEach(({ add, edit, remove, restart }, minute) => {
        thread.push(...numbered(count + 1, (count += add)));
        // A window cannot show that its own first entry was removed.
        const pick = (n) => thread.length - 1 - (n % Math.min(size - 1, thread.length - 1));
        if (edit !== null && thread.length > 1) thread[pick(edit)] = { ...thread[pick(edit)], minute };
        if (remove !== null && thread.length > 1) thread.splice(pick(remove), 1);
        if (restart) transcript = reload(dir);
        transcript.merge(thread.slice(-size), thread.length > size, at(minute));
        expect(transcript.events().map(entryOf)).toEqual(thread);
      });
      expect(gapsOf(transcript)).toEqual([]);
      for (const cutoff of [Infinity, at(3)]) expect(reload(dir).events(cutoff)).toEqual(transcript.events(cutoff));
    });
    fc.assert(property);
  });
});

describe("the data folder", () => {
  const account = accountOf({ a: numbered(1, 3), b: [widget(at(-5), "Which branch?", ["main"])] });

  async function start() {
    const foreman = await foremanOn([captureRig()]);
    return { ...foreman, path: (await foreman.look(0, account)).thread("a").path };
  }

  it.each([
    ["a last line torn by a crash", (path) => truncateSync(path, statSync(path).size - 20)],
    ["lines that are no rows", (path) => appendFileSync(path, 'null\n\n{"id":"x","seenAt":1,"entry":5}\n')],
  ])("gets over %s", async (_, damage) => {
    const { path, restart } = await start();
    damage(path);
    const { events } = (await (await restart()).look(1)).thread("a");
    expect(events.map(({ line }) => JSON.parse(readFileSync(path, "utf8").split("\n")[line - 1]).entry)).toEqual(
      account.threads.a,
    );
  });

  it.each(["a.1.jsonl", "state.json"])("refuses %s in a later format, and leaves it alone", async (name) => {
    const { path, restart } = await start();
    const file = join(dirname(path), name);
    const later = readFileSync(file, "utf8").replace(/"version": ?1/, '"version":2');
    put(file, later);
    const { source } = await (await restart()).look(1, accountOf({ a: numbered(1, 4) }));
    expect(source).toMatchObject({ error: expect.stringContaining("format version 2"), fix: "Upgrade foreman." });
    expect(readFileSync(file, "utf8")).toBe(later);
  });

  it.each(["data", "data/sources"])("says so when a file is in the way at %s", async (name) => {
    const { look } = await foremanOn([captureRig()], join(scratch({ [name]: "" }), "data"));
    const { source } = await look(0, account);
    expect(source).toMatchObject({
      status: "failed",
      error: expect.stringContaining(name),
      fix: expect.stringMatching(/file/),
    });
  });

  it("loses one thread only to an entry that is nested too deeply", async () => {
    const rig = captureRig();
    const deep = `{"transcript":{"entries":[{"id":"x","n":${"[".repeat(1e5)}${"]".repeat(1e5)}}]}}`;
    put(join(rig.set(account), "threads", "a.json"), deep);
    expect((await (await foremanOn([rig])).look(0)).states).toEqual({ a: "unknown", b: "waiting" });
  });

  it("forgets a bot thirty days after it left, however long it had been quiet", async () => {
    const { path, look } = await start();
    const [DAY, without] = [24 * 60, accountOf({ b: account.threads.b })];
    utimesSync(path, 1, 1);
    await look(1, without);
    await look(29 * DAY, without);
    expect(existsSync(path)).toBe(true);
    await look(31 * DAY, without);
    expect(existsSync(path)).toBe(false);
  });

  it("holds each entry once when several processes read at once", async () => {
    const space = workspace();
    const dir = writeCaptureFolder(scratch(), account, { capturedAt: at(0) });
    const shifts = await Promise.all([1, 2, 3, 4].map(() => space.json("report", "--source", `capture:${dir}`)));
    for (const shift of shifts) expect(shift).toEqual(shifts[0]);
    expect(linesOf(shifts[0].cards[0].detections[0].evidence[0].path)).toHaveLength(2);
  });
});

it("a moment before the oldest entry that was seen is unknown, not an empty thread", async () => {
  const rig = captureRig();
  rig.set(accountOf({ a: numbered(1, 300) }));
  const { monitor } = await foremanOn([rig]);
  await monitor.refresh();
  const threadAt = (entry) => monitor.inputs(numbered(entry, entry)[0].timestampMs).observation.threads.get("a");
  expect(threadAt(50)).toMatchObject({ events: [], problem: "its entries from then were never seen" });
  expect(threadAt(150).problem).toBeUndefined();
});
