// Whatever happens to a send, its message goes out once at most.
import { describe, expect, test } from "vitest";
import { person } from "../../fixtures/entries.ts";
import { failureOf } from "../../server/account/failure.ts";
import { whileInFlight } from "../../server/account/in-flight.ts";
import { Killed, answer, expectRefusal, later, now, shop } from "./rig.js";

const ORDER = ["dispatch", "Ada", "Write the notes", "--no-spec"];
const onSend = (kind) => ({ faults: [{ kind, method: "sendPrompt", times: 1 }] });
const states = async ({ json }) => (await json("run", "list")).runs.map(({ state }) => state);

async function killAt({ hooks, run }, moment, args = ORDER) {
  hooks.step = (step) => {
    if (step === moment) throw new Killed();
  };
  await expect(run(...args)).rejects.toThrow(Killed);
  delete hooks.step;
}

describe("a kill", () => {
  test("under a clock that ran ahead does not leave the send open until that time comes", async () => {
    const space = shop();
    await killAt(space, "before sendPrompt");
    later(-1);
    expect(await states(space)).toEqual(["uncertain"]);
    later(-600);
    expect(await states(space)).toEqual(["failed"]);
  });

  test("between the effect row and the send leaves it uncertain, then failed, and never sends", async () => {
    const space = shop();
    await killAt(space, "before sendPrompt");
    expect(await space.effects()).toEqual([["executing"]]);
    expect(await states(space)).toEqual(["uncertain"]);
    const [{ run }] = await space.rows("run-started");
    expect(await space.verify(run)).toMatchObject({ verdict: "Partial", reason: expect.stringContaining("not known") });
    expectRefusal(await space.run(...ORDER, "--approve"), `run ${String(run)} has the same task`);
    later(11);
    expect(await states(space)).toEqual(["failed"]);
    expect([await space.effects(), space.sends()]).toEqual([[["executing", "uncertain", "failed"]], 0]);
    expect([(await space.json(...ORDER)).state, space.sends()]).toEqual(["sent", 1]);
  });

  test.for([
    ["run list", (space) => space.run("run", "list")],
    ["run show", (space, run) => space.run("run", "show", run)],
    ["verify", (space, run) => space.verify(run)],
    ["the same dispatch, typed again", (space) => space.run(...ORDER, "--approve")],
  ])("after the send lands is settled by %s", async ([, settle]) => {
    const space = shop();
    await killAt(space, "after sendPrompt");
    await settle(space, (await space.rows("run-started"))[0].run);
    expect((await space.effects())[0]).toEqual(["executing", "uncertain", "done"]);
    expect([space.sent("ada").length, (await space.rows("run-started")).length]).toEqual([1, 1]);
  });

  test("after a request lands leaves its answer to be found", async () => {
    const space = shop();
    const run = await space.work();
    await killAt(space, "after sendPrompt", ["verify", run]);
    expect(await states(space)).toEqual(["checking"]);
    space.post("checker", now(answer(space.tokens()[0])));
    expect(await space.verify(run)).toMatchObject({ verdict: "approve", late: true });
    expect(space.sent("checker")).toHaveLength(1);
  });

  test("does not hold up `sync apply`, which leaves the send open", async () => {
    const space = shop();
    await killAt(space, "before sendPrompt");
    expect(await space.apply({ prune: false, rebind: false })).toMatchObject({ ok: true });
    expect(space.account.agents.map(({ name }) => name)).toContain("Absent");
    expect([(await space.effects())[0], space.sends()]).toEqual([["executing"], 0]);
  });
});

describe.for(["0.2", "0.3", "0.4"])("gbot %s", (dialect) => {
  test.for([
    ["lost-reply", "sent", 1],
    ["hang", "uncertain", 0],
    ["empty-reply", "uncertain", 0],
    ["html-reply", "uncertain", 0],
    ["bad-gateway", "uncertain", 0],
    // 0.4 gives its reason on stdout, which only the real subprocess passes on: see acceptance/done.test.js.
    ...(dialect === "0.4" ? [] : ["asleep", "unauthorized"].map((kind) => [kind, "failed", 0])),
  ])("%s leaves a run %s", async ([kind, state, landed]) => {
    const space = shop({ dialect, ...onSend(kind) });
    expect(await space.json(...ORDER)).toMatchObject({ state, code: landed ? 0 : 1 });
    // The fault strikes once, so a second send would land.
    expect([await states(space), space.sent("ada").length]).toEqual([[state], landed]);
  });
});

/** Has gbot's `send` end as `reply` says, after the real call if it `lands`. */
async function replying(space, reply, lands) {
  const { gbot } = (await space.open()).program;
  const { call } = gbot;
  gbot.call = async (command, ...rest) => {
    if (command !== "send") return call(command, ...rest);
    if (lands) await call(command, ...rest);
    return reply();
  };
}

const refused = () => ({ result: { accepted: false } });
const failing = (words) => () => Promise.reject(failureOf("send", words));

test.for([
  ["accepted: false", refused, false, "failed"],
  ["accepted: false, though it landed", refused, true, "sent"],
  ["an empty reply, though it landed", () => ({}), true, "sent"],
  ["a 502 that mentions a 404", failing("sendPrompt failed: 502 upstream status 404"), false, "uncertain"],
  ["an error with a number in it", failing("socket closed after 400 bytes"), false, "uncertain"],
])("%s", async ([, reply, lands, state]) => {
  const space = shop();
  await replying(space, reply, lands);
  expect([(await space.json(...ORDER)).state, space.sent("ada").length]).toEqual([state, Number(lands)]);
});

test("a send that timed out is settled by its marker, and not by a bot that repeats it", async () => {
  const space = shop(onSend("hang"));
  const { run } = await space.json(...ORDER);
  space.post("ada", now(`run: ${run}`));
  expect(await states(space)).toEqual(["uncertain"]);
  space.post("ada", person(Date.now(), `run: ${run}\n\nWrite the notes`));
  expect(await space.json(...ORDER)).toMatchObject({ run, state: "sent", warnings: [expect.any(String)] });
  expect(space.sends()).toBe(0);
});

test.for([
  ["the chat cannot be read", (s) => s.account.faults.push({ kind: "asleep", method: "getAgentTranscriptTail" })],
  ["the account cannot be read", (s) => s.account.faults.push({ kind: "asleep" })],
  ["it may have scrolled out of sight", (s) => s.post("ada", ...Array.from({ length: 1200 }, () => now("Busy.")))],
])("a send stays uncertain while %s", async ([, arrange]) => {
  const space = shop(onSend("hang"));
  await space.json(...ORDER);
  later(11);
  arrange(space);
  expect(await states(space)).toEqual(["uncertain"]);
});

test("a send is left alone while its sender lives", async () => {
  const space = shop();
  await killAt(space, "before sendPrompt");
  const [{ effect }] = await space.rows("effect");
  expect(await whileInFlight(space.ledger.dataDir, effect, () => states(space))).toEqual(["sending"]);
});

test("dispatches side by side each go out once", async () => {
  const space = shop();
  const orders = ["Ada", "Bo", "Ada", "Bo"].map((bot, index) => ["dispatch", bot, `Write part ${index}`, "--no-spec"]);
  const results = await Promise.all(orders.map((order) => space.json(...order)));
  for (const { run, bot } of results) expect(space.sent(bot).filter((text) => text.includes(run))).toHaveLength(1);
  expect(await space.effects()).toEqual(orders.map(() => ["executing", "done"]));
});

test("a task that arrived may be given again, as a new run", async () => {
  const space = shop();
  expect(await space.work()).not.toBe(await space.work());
  expect(space.sends()).toBe(2);
});
