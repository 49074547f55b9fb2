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
    const applied = await space.apply();
    expect(statuses(applied)).toEqual(["create bot Ada: uncertain", "create bot Bo: skipped"]);
    expect(applied.changes[0].reason).toMatch(/up to 10m.*--retry-uncertain/);
    await expect(space.apply()).rejects.toThrow(/"Ada" is uncertain.*--retry-uncertain/);
    space.account.faults = [];
    space.account.agents[1].name = "Queen";
    expect(statuses(await space.apply())).toEqual(["create bot Bo: done", "update bot Ada: done"]);
    expect(shapeOf(space.account)).toEqual(["Ada", "Bo", "Guest"]);
  });

  test("a clock that is set back a little does not end the wait", async () => {
    const space = lagging();
    await space.apply();
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() - MINUTE });
    onTestFinished(() => vi.useRealTimers());
    await expect(space.apply()).rejects.toThrow(/"Ada" is uncertain/);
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
    expect([space.bindings().bots, (await space.open()).source.retainedRoster()]).toEqual([{ Old: "o" }, []]);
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

test("a delete whose thread cannot be read again says so, in the result and in the file", async () => {
  const space = rig({ ...PRUNING, threads: { o: [person(1000, "Hello.")] } });
  const progress = () => (space.account.faults = [{ kind: "bad-gateway", method: "getAgentTranscriptTail" }]);
  const [{ status, saved, warning }] = (await space.apply({ prune: true, progress })).changes;
  expect([status, warning]).toEqual(["done", expect.stringMatching(/newest entries may be missing.*502/)]);
  expect(JSON.parse(readFileSync(saved, "utf8"))).toMatchObject({
    warning,
    transcript: { entries: [person(1000, "Hello.")] },
  });
});

test("a create that got no answer is looked for until it lands", async () => {
  const space = rig({ files: declaring(["Ada"]), agents: [bot("u", "Guest")] });
  let looks;
  space.hooks.fault = (method) => {
    if (method === "createAgent") looks = 0;
    else if (++looks === 20) space.account.agents.push(bot("late", "Ada"));
    return method === "createAgent" ? "hang" : undefined;
  };
  expect(statuses(await space.apply({ lateMs: MINUTE }))).toEqual(["create bot Ada: done"]);
  expect(space.bindings().bots).toEqual({ Ada: "late" });
});

test.for([
  [undefined, { status: "done" }],
  ["bad-gateway", { status: "failed", reason: expect.stringMatching(/does not list hidden.*502/) }],
])("a flag that the account does not list goes by gbot's word: %s", async ([fault, result]) => {
  const space = rig({ files: declaring([{ name: "Ada", hidden: true }]) });
  space.hooks.step = () => space.account.agents.forEach((agent) => delete agent.hiddenFromSidebar);
  space.hooks.fault = (method) => (method === "setAgentHiddenFromSidebar" ? fault : undefined);
  expect((await space.apply()).changes).toMatchObject([result]);
});

describe("a pruned group whose members another takes", () => {
  const renamed = (faults = []) =>
    rig({
      files: declaring(["A", "B"], [{ name: "Squad", members: ["A", "B"] }], { groups: { Team: "t" } }),
      agents: [bot("a", "A"), bot("b", "B"), group("t", "Team", ["a", "b"])],
      faults,
    });

  test("goes first, and only under --prune", async () => {
    const space = renamed();
    await expect(space.apply()).rejects.toThrow(/same members as "Team"/);
    expect(statuses(await space.apply({ prune: true }))).toEqual([
      "delete group Team: done",
      "create group Squad: done",
    ]);
    expect(shapeOf(space.account)).toEqual(["A", "B", "Squad: A+B"]);
  });

  test("holds the other up if it stays", async () => {
    const applied = await renamed([{ kind: "ignored", id: "t" }]).apply({ prune: true });
    expect(statuses(applied)).toEqual(["delete group Team: failed", "create group Squad: skipped"]);
  });
});

test("the plan warns before it replaces a bound bot that is not listed", async () => {
  const space = rig({ ...PRUNING, agents: [bot("o", "Old")] });
  expect((await space.plan()).warnings).toEqual([expect.stringMatching(/^Ada was bound to a, .* created anew/)]);
});
