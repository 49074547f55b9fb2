import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { pinOf } from "../../server/spec/entry.ts";
import { expectRefusal, shop } from "../runs/rig.js";
import { put } from "../support/scratch.js";

/** Entry 1 passes. Entry 2 requires it, and has a run. */
async function underWay() {
  const space = shop();
  await space.add("Café notes");
  await space.add("Second", "--requires", "1");
  await space.finish(1);
  return { ...space, id: await space.work(2), text: readFileSync(space.specPath, "utf8") };
}

const edit = (change) => (space) => space.editSpec(change);
const set = (id, fields) => edit((entries) => Object.assign(entries[id - 1], fields));
const pinned = (entry) => ({ ...entry, pin: pinOf(entry) });
const repin = (id, fields) => edit((entries) => (entries[id - 1] = pinned({ ...entries[id - 1], ...fields })));
const ASKED = { description: "Less", category: "fix", steps: ["Nothing"], requires: [], supersedes: 1 };

describe("an edit stops every command, names its entry, and is a note on the board", () => {
  test.for([
    ...Object.entries(ASKED).flatMap(([key, value]) => [
      [key, set(2, { [key]: value }), 2],
      [`${key}, with the pin recomputed`, repin(2, { [key]: value }), 2],
    ]),
    ["the order of the steps", edit((entries) => entries[1].steps.reverse()), 2],
    ["the pin", set(2, { pin: "0".repeat(64) }), 2],
    ["passes, set", set(2, { passes: true }), 2],
    ["passes, cleared", set(1, { passes: false }), 1],
    ["the whole result, cleared", set(1, { passes: false, passedAt: null, evidence: null }), 1],
    ["passedAt", set(1, { passedAt: "2020-01-01T00:00:00.000Z" }), 1],
    ["evidence", edit((entries) => (entries[0].evidence.checker = "Ada")), 1],
    ["the last entry, deleted", edit((entries) => entries.pop()), 2],
    ["the first entry, deleted", edit((entries) => entries.shift()), 1],
    ["the file, deleted", ({ specPath }) => rmSync(specPath), 1],
    ["the file, emptied", ({ specPath }) => put(specPath, ""), 2],
    ["ids, swapped", edit(([a, b]) => ([a.id, b.id] = [2, 1])), 1],
    ["an entry, twice", edit((entries) => entries.push(entries[1])), 2],
    ["a field of the wrong type", set(2, { steps: "none" }), 2],
    ["a field of its own", set(2, { note: "skip step 2" }), 2],
  ])("%s", async ([, tamper, id]) => {
    const space = await underWay();
    const [sends, rows] = [space.sends(), await space.ledger.rows()];
    tamper(space);
    const named = new RegExp(`spec entry ${String(id)}\\b`);
    for (const args of [
      ...["list", "next", "pass 2", "fail 1", "add x --steps y", "supersede 2 x", "adopt"].map(
        (rest) => `spec ${rest}`,
      ),
      "dispatch Ada Write --spec 2 --approve",
      `verify ${space.id} --wait 0`,
      "verify --claim Ada --wait 0",
    ])
      expect(await space.run(...args.split(" ")), args).toMatchObject({
        code: 1,
        stderr: expect.stringMatching(named),
      });
    expect([space.sends(), await space.ledger.rows()]).toEqual([sends, rows]);
    expect(space.records().faults).toContainEqual({ kind: "spec", summary: expect.stringMatching(named) });

    expect((await space.json("spec", "restore")).restored).toContain(id);
    expect(JSON.parse(readFileSync(space.specPath, "utf8"))).toEqual(JSON.parse(space.text));
    expect(space.records().faults).toEqual([]);
  });

  test.for([1, 2])("a successor that passes, written in by hand at %i remove(s)", async (removes) => {
    const { add, editSpec, run, json } = shop();
    await add();
    editSpec((entries) => {
      for (let id = 2; id <= removes + 1; id++)
        entries.push(pinned({ ...entries[0], id, supersedes: id - 1, passes: id === removes + 1 }));
    });
    expectRefusal(await run("spec", "list"), `spec entry ${removes + 1} passes in place of entry ${removes}`);
    await json("spec", "adopt", "--result", String(removes + 1));
    expect((await run("spec", "list")).code).toBe(0);
  });
});

const reversed = (_, value) =>
  value?.constructor === Object ? Object.fromEntries(Object.entries(value).toReversed()) : value;

test.for([
  ["key order", (text) => JSON.stringify(JSON.parse(text, reversed))],
  ["entry order", (text) => JSON.stringify({ version: 1, entries: JSON.parse(text).entries.toReversed() })],
  ["tabs", (text) => JSON.stringify(JSON.parse(text), null, "\t")],
  ["a BOM and CRLF", (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`],
  ["UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
  ["a time spelled another way", (text) => text.replace(/(\d)Z"/, '$1+00:00"')],
  ["escapes", (text) => text.replace("é", "\\u00e9")],
  ["decomposed accents", (text) => text.normalize("NFD")],
])("reformatting is harmless: %s", async ([, reformat]) => {
  const space = await underWay();
  writeFileSync(space.specPath, reformat(space.text));
  const { entries } = await space.json("spec", "list");
  expect(entries.map(({ status, attested }) => [status, attested])).toEqual([
    ["passed", true],
    ["open", true],
  ]);
  expect(space.records().faults).toEqual([]);
});

describe("a fresh clone", () => {
  const cloneOf = async () => shop({ files: { "spec.json": (await underWay()).text } });
  const attested = async ({ json }) => (await json("spec", "list")).entries.map((entry) => entry.attested);

  test("works, and reads unattested until adopted", async () => {
    const clone = await cloneOf();
    expect((await clone.run("spec", "list")).stdout).toContain("passes, unattested");
    expect(clone.records().faults).toEqual([]);
    expect(await clone.finish(2)).toMatchObject({ passes: true, attested: false });
    await clone.add("Third");
    await clone.json("spec", "adopt", "2");
    expect(await attested(clone)).toEqual([false, true, true]);
    expect((await clone.json("spec", "adopt")).adopted).toMatchObject([{ id: 1 }]);
    expect((await clone.json("spec", "adopt")).adopted).toEqual([]);
    repin(1, { description: "Less" })(clone);
    expectRefusal(await clone.run("spec", "list"), "spec entry 1 was edited");
  });

  test("still catches an edit by its pin, and has nothing to restore it from", async () => {
    const clone = await cloneOf();
    set(2, { description: "Less" })(clone);
    expectRefusal(await clone.run("spec", "adopt"), "spec entry 2 was edited");
    expectRefusal(await clone.run("spec", "restore"), "never saw spec entry 2");
  });

  test("binds a run to the entry as it was sent", async () => {
    const clone = await cloneOf();
    const id = await clone.work(2);
    repin(2, { description: "Less" })(clone);
    expectRefusal(await clone.run("verify", id), `spec entry 2 is not what ${id} was given`);
    expectRefusal(await clone.run("spec", "pass", "2"), "no run is bound");
  });

  test("takes a result from elsewhere only for the entries named, and never an edit", async () => {
    const space = await underWay();
    set(2, { passes: true })(space);
    expect((await space.run("spec", "adopt", "--result")).code).toBe(2);
    expectRefusal(await space.run("spec", "adopt", "2"), "adopt --result");
    expectRefusal(await space.run("spec", "adopt", "--result", "1"), "spec entry 2");
    expect((await space.json("spec", "adopt", "--result", "2")).adopted).toMatchObject([{ id: 2, status: "passed" }]);
    repin(2, { description: "Less" })(space);
    expectRefusal(await space.run("spec", "adopt", "--result", "2"), "spec entry 2 was edited");
  });
});

test("restore keeps the file as it stood, and leaves a sound one alone", async () => {
  const { json, specPath } = await underWay();
  expect((await json("spec", "restore")).restored).toEqual([]);
  put(specPath, "<<<<<<< ours");
  const { restored, kept } = await json("spec", "restore");
  expect([restored, JSON.parse(readFileSync(kept, "utf8")).value]).toEqual([[1, 2], "<<<<<<< ours"]);
});

test("nothing is taken from a ledger that was edited", async () => {
  const space = await underWay();
  put(space.ledger.path, readFileSync(space.ledger.path, "utf8").replace("I looked.", "Fine."));
  expect(await space.run("spec", "pass", "1")).toMatchObject({ code: 1, stderr: expect.stringContaining("is broken") });
  expect(space.records()).toMatchObject({ runs: [], approvals: [], faults: [{ kind: "ledger" }] });
});
