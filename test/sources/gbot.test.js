import { expect, it } from "vitest";
import { person, says } from "../../fixtures/entries.ts";
import { accountOf, at, bot, foremanOn, gbotRig, isoAt, setClock, setEnv, viewOf } from "./rig.js";

const recent = [says(at(-1), "The figures are in the sheet.")];
const old = [says(at(-120), "The figures are in the sheet.")];
const many = (count, thread) => Object.fromEntries(Array.from({ length: count }, (_, n) => [`b${n}`, thread]));

async function start(account) {
  const rig = gbotRig();
  rig.set(account);
  const threadCalls = () => rig.calls().filter(({ argv }) => argv.includes("thread"));
  return { rig, threadCalls, ...(await foremanOn([rig])) };
}

it("reads an active thread each minute, a quiet one every five, and a failing one ever less often", async () => {
  const { look, threadCalls } = await start(accountOf({ active: recent, quiet: old, failing: null }));
  const minutes = { active: [], quiet: [], failing: [] };
  for (let minute = 0; minute <= 7; minute++) {
    await look(minute);
    for (const { argv } of threadCalls()) minutes[argv[3]].push(minute);
  }
  expect(minutes).toEqual({ active: [0, 1, 2, 3, 4, 5, 6, 7], quiet: [0, 5], failing: [0, 1, 3, 7] });
});

it("starts no process while nothing is due, however many refreshes are asked for at once", async () => {
  const { rig, look, monitor } = await start(accountOf({ quiet: old }));
  setClock(0);
  await Promise.all([monitor.refresh(), monitor.refresh(), monitor.refresh()]);
  expect((await look(4)).source.status).toBe("fresh");
  expect(rig.calls()).toHaveLength(4);
});

it("sees no stall in the hours that the machine slept", async () => {
  const request = person(at(-1), "Check the build.");
  const { look, monitor } = await start(accountOf({ a: [request] }));
  await look(0);
  setClock(480);
  expect(viewOf(monitor).source.status).toBe("stale");
  expect(viewOf(monitor).card("a")).toMatchObject({ state: "clear", asOf: isoAt(0) });
  const awake = await look(480, accountOf({ a: [request, says(at(2), "It is green.")] }));
  expect([awake.source.status, awake.states.a]).toEqual(["fresh", "clear"]);
});

it("sees none either when it fell asleep during a refresh", async () => {
  const { monitor } = await start(accountOf({ a: [person(at(-1), "Check the build.")] }));
  setClock(0);
  const refreshing = monitor.refresh();
  setImmediate(() => setClock(480));
  await refreshing;
  expect(viewOf(monitor).card("a")).toMatchObject({ state: "clear", asOf: isoAt(0) });
});

it("runs at most sixteen at once, and reads on past any number of unreadable threads", async () => {
  const { look, threadCalls } = await start({ ...accountOf({ ...many(20, null), good: recent }), latencyMs: 100 });
  const { states } = await look(0);
  const runs = threadCalls();
  const during = ({ startedAt: time }) => runs.filter((run) => run.startedAt <= time && time < run.endedAt).length;
  expect(Math.max(...runs.map(during))).toBeLessThanOrEqual(16);
  expect(states).toEqual({ ...many(20, "unknown"), good: "clear" });
});

it("waits out one deadline, not one for each thread, when the host gives no answer", async () => {
  const { rig, look, threadCalls } = await start(accountOf({ a: old }));
  await look(0);
  rig.set({ ...accountOf(many(30, old)), faults: [{ kind: "hang", method: "getAgentTranscriptTail" }] });
  rig.calls();
  setEnv({ FOREMAN_GBOT_TIMEOUT: "3" });
  const view = await look(6);
  expect(threadCalls().length).toBeLessThanOrEqual(16);
  expect(view.card("b29")).toMatchObject({ state: "unknown", headline: expect.stringContaining("no answer") });
});

it("is stale as a whole when every thread fails at once", async () => {
  const { look } = await start(accountOf({ a: recent, b: recent }));
  await look(0);
  const { source } = await look(1, accountOf({ a: null, b: null }));
  expect(source).toMatchObject({ status: "stale", error: expect.stringContaining("no thread could be read") });
});

it("asks again before it believes that the groups are gone", async () => {
  const agents = [bot("a"), bot("g", { isGroup: true, memberIds: ["a"] })];
  const { rig, look } = await start({ agents });
  await look(0);
  rig.calls();
  const view = await look(6, accountOf({ a: [] }));
  expect(rig.calls().filter(({ argv }) => argv.includes("groups"))).toHaveLength(2);
  expect(view.observation.roster).toHaveLength(1);
});
