import { readFileSync } from "node:fs";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { person, says } from "../../fixtures/entries.ts";
import { MINUTE } from "../../server/model/time.ts";
import { EVERY_WRITE, bot, declaring, group, shapeOf, words } from "./accounts.js";
import { rig } from "./rig.js";

const statuses = ({ changes }) => changes.map((change) => `${words(change)}: ${change.status}`);
const PRUNING = {
  files: declaring(["Ada"], [], { bots: { Ada: "a", Old: "o" } }),
  agents: [bot("a", "Ada"), bot("o", "Old")],
};

test("every write is on disk as an executing effect before the host hears of it", async () => {
  const space = rig(EVERY_WRITE);
  const lastRows = [];
  space.hooks.step = (step) => {
    if (!/^before (create|update|set|delete)/.test(step)) return;
    lastRows.push(JSON.parse(readFileSync(space.ledger.path, "utf8").trim().split("\n").at(-1)).state);
  };
  await space.apply({ prune: true });
  expect(lastRows).toEqual(Array(10).fill("executing"));
});

describe("a write that does not land", () => {
  test("is a failure though gbot exits 0, and then nothing is deleted", async () => {
    const space = rig({ ...EVERY_WRITE, faults: [{ kind: "ignored", id: "a" }] });
    const applied = await space.apply({ prune: true });
    expect(applied.ok).toBe(false);
    expect(applied.changes.map(({ status }) => status).join(" ")).toBe("done failed done done done skipped skipped");
    expect(applied.changes[1].reason).toMatch(/ignored.*old instructions/);
  });

  test.for([
    [
      "keeps its group from being made",
      ["A", "B"],
      1,
      "create bot A: failed,create bot B: done,create group G: skipped",
    ],
    [
      "ends the apply at the third in a row",
      ["A", "B", "C", "D"],
      undefined,
      "create bot C: failed,create bot D: skipped",
    ],
  ])("%s", async ([, names, times, expected]) => {
    const faults = [{ kind: "bad-gateway", method: "createAgent", times }];
    const space = rig({ files: declaring(names, [{ name: "G", members: names }]), faults });
    expect(statuses(await space.apply()).join()).toContain(expected);
  });

  test("is not mistaken for the old group that the host gives back", async () => {
    const groups = [
      { name: "Moved", members: ["A", "C"] },
      { name: "New", members: ["A", "B"] },
    ];
    const agents = [bot("a", "A"), bot("b", "B"), bot("c", "C"), group("m", "Moved", ["a", "b"])];
    const space = rig({ files: declaring(["A", "B", "C"], groups), agents, faults: [{ kind: "ignored", id: "m" }] });
    expect((await space.apply()).changes[1]).toMatchObject({
      status: "failed",
      reason: expect.stringContaining('gave back "Moved"'),
    });
    expect(space.bindings().groups).toEqual({ Moved: "m" });
  });

  test("is not taken for done because the list went empty", async () => {
    const space = rig({ files: declaring([], [], { bots: { Old: "o" } }), agents: [bot("o", "Old")] });
    const progress = () => (space.hooks.fault = () => "empty-reply");
    expect(statuses(await space.apply({ prune: true, progress }))).toEqual(["delete bot Old: uncertain"]);
    expect(space.bindings().bots).toEqual({ Old: "o" });
  });
});

describe("while the list lags", () => {
  const lagging = () =>
    rig({ files: declaring(["Ada", "Bo"]), agents: [bot("u", "Guest")], faults: [{ kind: "lagging-list" }] });

  test("a create is uncertain and is not repeated; later it is found and bound", async () => {
    const space = lagging();
    expect(statuses(await space.apply())).toEqual(["create bot Ada: uncertain", "create bot Bo: skipped"]);
    await expect(space.apply()).rejects.toThrow(/"Ada" is uncertain.*--retry-uncertain/);
    space.account.faults = [];
    space.account.agents[1].name = "Queen";
    expect(statuses(await space.apply())).toEqual(["create bot Bo: done", "update bot Ada: done"]);
    expect(shapeOf(space.account)).toEqual(["Ada", "Bo", "Guest"]);
  });

  test("the wait ends after ten minutes, and a duplicate that shows later is named", async () => {
    const space = lagging();
    await space.apply();
    const late = space.account.agents.pop();
    space.account.faults = [];
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 11 * MINUTE });
    onTestFinished(() => vi.useRealTimers());
    expect((await space.apply()).ok).toBe(true);
    space.account.agents.push(late);
    expect((await space.plan()).warnings).toEqual([
      `Another bot, ${late.id}, is also named Ada. foreman leaves it alone.`,
    ]);
  });

  test("a delete that seemed to fail does not make the account look like another", async () => {
    const files = declaring([], [], { bots: { Old: "o" } });
    const space = rig({ files, agents: [bot("o", "Old")], faults: [{ kind: "lagging-list" }] });
    expect(statuses(await space.apply({ prune: true }))).toEqual(["delete bot Old: failed"]);
    space.account.faults = [];
    expect(await space.apply({ prune: true })).toMatchObject({ ok: true, changes: [] });
    expect([space.bindings().bots, (await space.open()).source.retainedRoster()]).toEqual([{}, []]);
  });
});

describe("while a person decides", () => {
  test.for([
    ["the account", (space) => space.account.agents.push(bot("n", "New")), /account has changed/],
    ["a crew file", (space) => space.declare(declaring(["Ada", "Old"])), /crew files have changed/],
    ["the bindings", (space) => space.declare(declaring(["Ada"], [], { bots: { Ada: "a" } })), /bindings have changed/],
  ])("a change to %s stops the apply", async ([, move, reason]) => {
    const space = rig(PRUNING);
    await expect(space.apply({ prune: true, ask: async () => Boolean(move(space)) })).rejects.toThrow(reason);
    expect(space.writes()).toEqual([]);
  });

  test("what a bot says is still saved before it is deleted", async () => {
    const space = rig({ ...PRUNING, threads: { o: [person(1000, "Hello.")] } });
    const ask = async () => space.account.threads.o.push(says(2000, "Last words.")) > 0;
    const [{ saved }] = (await space.apply({ prune: true, ask })).changes;
    expect(JSON.parse(readFileSync(saved, "utf8")).transcript.entries).toEqual([
      person(1000, "Hello."),
      says(2000, "Last words."),
    ]);
  });
});

test("a bot whose transcript was never read is not deleted", async () => {
  const space = rig({ ...PRUNING, faults: [{ kind: "bad-gateway", method: "getAgentTranscriptTail", id: "o" }] });
  const [result] = (await space.apply({ prune: true })).changes;
  expect(result).toMatchObject({ status: "failed", reason: expect.stringMatching(/could not be saved first.*502/) });
  expect(space.writes()).toEqual([]);
});

test("the plan warns before it replaces a bound bot that is not listed", async () => {
  const space = rig({ ...PRUNING, agents: [bot("o", "Old")] });
  expect((await space.plan()).warnings).toEqual([expect.stringMatching(/^Ada was bound to a, .* created anew/)]);
});
