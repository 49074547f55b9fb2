import { existsSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { SECRET, answer, expectRefusal, shop } from "../runs/rig.js";

const statuses = async ({ json }) => (await json("spec", "list")).entries.map(({ status }) => status);

describe("spec add", () => {
  test("counts from 1, and puts the same pin in the file and the ledger", async () => {
    const { json, add, rows, specPath } = shop();
    const first = await json("spec", "add", " Notes ", "--steps", "a | b\\|c||", "--steps", "d", "--category", "fix");
    expect(first).toMatchObject({ id: 1, description: "Notes", category: "fix", steps: ["a", "b|c", "d"] });
    expect(await add("More", "--requires", "1,#1")).toMatchObject({ id: 2, requires: [1], passes: false });
    const { entries } = JSON.parse(readFileSync(specPath, "utf8"));
    expect((await rows("spec-added")).map(({ pin }) => pin)).toEqual(entries.map(({ pin }) => pin));
  });

  test.for([
    ["a blank description", [" ", "--steps", "a"], 2, "is empty"],
    ["an invisible description", ["\u200b\u001b[2J", "--steps", "a"], 2, "is empty"],
    ["a long description", ["x".repeat(4001), "--steps", "a"], 2, "over 4000"],
    ["no step", ["x", "--steps", "| |"], 2, "1 to 100"],
    ["too many steps", ["x", "--steps", "a|".repeat(101)], 2, "1 to 100"],
    ["a prerequisite that is no id", ["x", "--steps", "a", "--requires", "0"], 2, "no id"],
    ["itself as a prerequisite", ["x", "--steps", "a", "--requires", "1"], 1, "no spec entry 1"],
    ["a secret", ["x", "--steps", `log in with ${SECRET}`], 1, "seems to hold a secret"],
  ])("turns down %s", async ([, args, code, words]) => {
    const { run, specPath, ledger } = shop();
    const result = await run("spec", "add", ...[args].flat());
    expect(result).toMatchObject({ code, stderr: expect.stringContaining(words) });
    expect(result.stderr).not.toContain(SECRET);
    expect([existsSync(specPath), await ledger.rows()]).toEqual([false, []]);
  });

  test("several at once each get an id", async () => {
    const { add, json } = shop();
    const added = await Promise.all(["a", "b", "c", "d", "e", "f"].map((name) => add(name)));
    const { entries } = await json("spec", "list");
    expect(entries.map(({ id }) => id)).toEqual([1, 2, 3, 4, 5, 6]);
    for (const { id, description } of added) expect(entries[id - 1]).toMatchObject({ description, attested: true });
  });
});

describe("spec pass", () => {
  const checked = (reply) => async (space) => space.verify(await space.work(1), reply);
  const approved = checked((token) => answer(token));

  test.for([
    ["no run", () => {}, "no run is bound"],
    ["an approved run with no entry", async (s) => s.verify(await s.work(), (t) => answer(t)), "no run is bound"],
    ["an approved run of another entry", (s) => s.add("Other").then(() => s.finish(2)), "no run is bound"],
    [
      "a run that was never delivered",
      (s) => s.account.faults.push({ kind: "asleep", method: "sendPrompt" }) && s.work(1),
      "no run is bound",
    ],
    ["the worker's word alone", (s) => s.work(1), "has no verdict"],
    ["needs-attention", checked((token) => answer(token, "needs-attention")), "is needs-attention: I looked."],
    ["Partial", checked(), "is Partial: no answer"],
    ["Partial after approve", async (s) => s.verify((await approved(s)).run), "is Partial"],
    [
      "needs-attention after approve",
      async (s) => s.verify((await approved(s)).run, (token) => answer(token, "needs-attention")),
      "is needs-attention",
    ],
    ["a newer run than the approved one", (s) => approved(s).then(() => s.work(1)), "has no verdict"],
    ["a superseded entry", (s) => approved(s).then(() => s.run("spec", "supersede", "1", "New")), "superseded"],
  ])("is refused on %s", async ([, arrange, reason]) => {
    const space = shop();
    await space.add();
    await arrange(space);
    expectRefusal(await space.run("spec", "pass", "1"), reason);
    expect((await space.json("spec", "list")).entries[0].passes).toBe(false);
  });

  test.for(["pass", "fail"])("%s is refused on an entry that does not exist", async (verb) => {
    expectRefusal(await shop().run("spec", verb, "7"), "no spec entry 7");
  });

  test("waits for the prerequisites, which `next` follows; reopening needs no evidence", async () => {
    const space = shop();
    const { add, run, json } = space;
    const { pin } = await add();
    await add("Second", "--requires", "1");
    await space.verify(await space.work(2), (token) => answer(token));
    expectRefusal(await run("spec", "pass", "2"), "prerequisite 1");
    expect((await json("spec", "next")).id).toBe(1);

    const passed = await space.finish(1);
    const verdict = (await space.rows("verdict")).at(-1);
    expect(passed).toMatchObject({ passes: true, pin, evidence: { checker: "Checker", row: verdict.hash } });
    expect((await json("spec", "pass", "1")).passedAt).toBe(passed.passedAt);
    expect((await json("spec", "next")).id).toBe(2);
    await json("spec", "pass", "2");
    expect((await json("spec", "next")).id).toBeNull();

    expect(await json("spec", "fail", "1")).toMatchObject({ passes: false, passedAt: null, evidence: null, pin });
    expect(await statuses(space)).toEqual(["open", "passed"]);
  });
});

describe("spec supersede", () => {
  test("keeps the old entry, and the new one starts open in its place as a prerequisite", async () => {
    const space = shop();
    await space.add();
    await space.add("Second", "--requires", "1");
    await space.finish(1);
    const entry = await space.json("spec", "supersede", "1", "--steps", "They are long");
    expect(entry).toMatchObject({ id: 3, supersedes: 1, description: "The notes exist", steps: ["They are long"] });
    expect(await statuses(space)).toEqual(["superseded", "blocked", "open"]);
    expect((await space.run("spec", "list")).stdout).toMatch(/superseded by 3[^]*waits for 3/);
    await space.finish(3);
    expect(await statuses(space)).toEqual(["superseded", "open", "passed"]);
  });

  test("is refused twice over, in a circle, or with no change", async () => {
    const { add, run } = shop();
    await add();
    await add("Second", "--requires", "1");
    expectRefusal(await run("spec", "supersede", "1", "--requires", "2"), "its own prerequisite");
    expect((await run("spec", "supersede", "1")).code).toBe(2);
    await run("spec", "supersede", "1", "New");
    expectRefusal(await run("spec", "supersede", "1", "Newer"), "superseded by entry 3");
  });
});
