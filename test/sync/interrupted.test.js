// One apply with a write of every kind, broken at each of its steps in turn, then run again.
import { expect, test } from "vitest";
import { ForemanError } from "../../server/errors.ts";
import { EVERY_WRITE, bot, declaring, shapeOf } from "./accounts.js";
import { Killed, rig } from "./rig.js";

const LAST_BOT = { files: declaring([], [], { bots: { Old: "o" } }), agents: [bot("o", "Old")], after: [], kept: [] };
const FIRST_BOTS = { files: declaring(["Ada", "Bo"]), agents: [], after: ["Ada", "Bo"], kept: [] };

const start = ({ files, agents }) => rig({ files, agents });

/** What an undisturbed apply passes to `hook`. */
async function stepsOf(scene, hook) {
  const space = start(scene);
  const steps = [];
  space.hooks[hook] = (step) => void steps.push(step);
  await space.apply({ prune: true });
  return steps;
}

/** No duplicate, no lost bot, each bound, and every effect settled. */
async function expectWhole(space, scene, where) {
  expect(shapeOf(space.account), where).toEqual(scene.after);
  const ids = space.account.agents.map(({ id }) => id);
  expect(ids, where).toEqual(expect.arrayContaining(scene.kept));
  const { bots, groups } = space.bindings();
  // An empty list confirms no delete, so the last bot's binding may stay.
  const bound = Object.values({ ...bots, ...groups }).filter((id) => ids.length > 0 || id !== "o");
  expect(new Set(bound), where).toEqual(new Set(ids.filter((id) => id !== "u")));
  // Reading the effects verifies the chain.
  const effects = await space.effects();
  for (const states of effects) expect(states.join(" "), where).toMatch(/^(executing )+(uncertain )?(done|failed)$/);
  return effects;
}

async function expectRecovery(space, scene, where, options) {
  Object.assign(space.hooks, { step: undefined, fault: undefined });
  expect(await space.apply({ prune: true, ...options }), where).toMatchObject({ ok: true, adoptions: [] });
  return expectWhole(space, scene, where);
}

test.for([
  ["a write of every kind", EVERY_WRITE],
  ["the first bots of an account", FIRST_BOTS],
  ["the delete of its last bot", LAST_BOT],
])("killed at every step of %s", async ([, scene]) => {
  const steps = await stepsOf(scene, "step");
  expect(steps).toContain("after the row executing");
  for (const [at, step] of steps.entries()) {
    // Reads in a row leave the same state behind, so the first stands for them all.
    if ([step, steps[at - 1]].every((each) => / (list|get)/.test(each))) continue;
    const space = start(scene);
    let count = 0;
    space.hooks.step = () => {
      if (count++ >= at) throw new Killed();
    };
    await expect(space.apply({ prune: true })).rejects.toThrow(Killed);
    const open = (await space.effects()).findIndex((states) => states.at(-1) === "executing");

    const effects = await expectRecovery(space, scene, `${at}: ${step}`);
    expect(
      effects.findIndex((states) => states.includes("uncertain")),
      step,
    ).toBe(open);
    const once = /^(create|delete)/;
    const sent = space.writes().filter(({ method }) => once.test(method));
    expect(
      sent.map(({ method }) => `after ${method}`),
      step,
    ).toEqual(steps.filter((each) => /^after (create|delete)/.test(each)));
  }
});

/** Strikes host call number `at`, and `times` in all from there. */
async function strike(scene, kind, at, times) {
  const space = start(scene);
  let count = -1;
  space.hooks.fault = () => (++count >= at && count < at + times ? kind : undefined);
  const where = `${kind} at call ${at}, ${times} times`;
  const first = await space.apply({ prune: true }).catch((error) => {
    if (!(error instanceof ForemanError)) throw error;
  });
  if (first?.ok) await expectWhole(space, scene, where);
  else await expectRecovery(space, scene, where, { retryUncertain: kind === "ignored" });
}

const isWrite = (method) => !/^(list|get)/.test(method);

test.for([
  "asleep",
  "unauthorized",
  "bad-gateway",
  "empty-reply",
  "html-reply",
  "ignored",
  "lost-reply",
  "hang",
  "no-login",
  "garbage",
])("%s at every write", async (kind) => {
  const calls = await stepsOf(EVERY_WRITE, "fault");
  expect(calls.filter(isWrite)).toHaveLength(10);
  for (const [at, method] of calls.entries()) if (isWrite(method)) await strike(EVERY_WRITE, kind, at, 1);
});

// To foreman a read fails in one of two ways: an error, or an empty list that looks like an answer.
test.for([
  ["bad-gateway", "for good", Infinity],
  ["empty-reply", "once", 1],
  ["html-reply", "for good", Infinity],
])("%s at every call, %s", async ([kind, , times]) => {
  const calls = await stepsOf(EVERY_WRITE, "fault");
  expect(calls).toContain("getAgentTranscriptTail");
  for (const at of calls.keys()) {
    // A lasting fault leaves the same state wherever it starts in a run of reads, so the run's ends stand for it.
    const repeats = times > 1 && at > 1 && calls.slice(at - 2, at + 1).every((method) => !isWrite(method));
    if (!repeats || isWrite(calls[at + 1] ?? "list")) await strike(EVERY_WRITE, kind, at, times);
  }
});
