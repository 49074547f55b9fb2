// Real processes and real kills. test/sync/interrupted.test.js goes through every step of a longer apply.
import { chmodSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Ledger } from "../../server/ledger/ledger.ts";
import { SIMULATED_GBOT, until } from "../support/bin.js";
import { put } from "../support/scratch.js";
import { bot, declaring, group } from "../sync/accounts.js";
import { syncing } from "../sync/bin.js";

const CREATE = { files: declaring(["Ada"]), agents: [bot("u", "Guest"), group("g", "Mine", ["u"])] };
const CREATED = ["Ada", "Guest", "Mine: Guest"];

/** The states that its effects went through. Reading them verifies the chain. */
const statesOf = async ({ dir }) =>
  (await new Ledger(join(dir, "data")).rows())
    .flatMap(({ state }) => (typeof state === "string" ? state : []))
    .join(" ")
    .replaceAll("executing executing", "executing");

test.for([
  ["before its write lands", { kind: "kill-parent-before" }, "executing uncertain failed executing done"],
  ["after its write lands", { kind: "kill-parent-after" }, "executing uncertain done"],
  // Two lists for the plan, and two more to see that nothing has moved.
  ["during the read-back", { kind: "kill-parent-before", method: "listAgents", skip: 4 }, "executing uncertain done"],
])("killed %s, the next apply looks before it writes", async ([, fault, states]) => {
  const space = syncing({ ...CREATE, faults: [{ ...fault, times: 1 }] });
  expect((await space.apply()).signal).toBe("SIGKILL");
  expect(await statesOf(space)).toBe("executing");
  expect(await space.apply()).toMatchObject({ code: 0, stdout: expect.stringContaining("An earlier apply left") });
  expect([space.shape(), await statesOf(space)]).toEqual([CREATED, states]);
});

test("one of each fault, in turn, ends with one bot", async () => {
  const space = syncing(CREATE);
  for (const [kind, said] of [
    ["asleep", /failed[^]*asleep/],
    ["unauthorized", /failed[^]*Sign\s+in/],
    ["html-reply", /failed[^]*ignored/],
    ["garbage", /failed[^]*valid\s+JSON/],
    ["old-node", /failed[^]*printed\s+nothing/],
    ["hang", /uncertain[^]*no\s+answer/],
    ["ignored", /uncertain[^]*does\s+not\s+list[^]*landed\.\s+Wait[^]*--retry-uncertain/],
  ]) {
    space.change({ faults: [{ kind, method: "createAgent" }] });
    space.env.FOREMAN_GBOT_TIMEOUT = kind === "hang" ? "3" : "20";
    expect(await space.apply(), kind).toMatchObject({ code: 1, stdout: expect.stringMatching(said) });
  }
  space.change({ faults: [{ kind: "lost-reply" }] });
  expect((await space.apply("--retry-uncertain")).code).toBe(0);
  expect(space.shape()).toEqual(CREATED);
  expect((await space.run("audit", "--verify")).code).toBe(0);
});

/** Starts an apply whose create waits to be released. */
async function heldApply(space) {
  const [held, released] = ["held", "released"].map((name) => join(space.root, name));
  const script = `#!/bin/sh
case "$*" in *"bots create"*)
  touch "${held}"
  while [ -e "${held}" ] && [ ! -e "${released}" ]; do sleep 0.05; done
esac
exec "${SIMULATED_GBOT}" "$@"
`;
  space.env.FOREMAN_GBOT = put(join(space.root, "gbot"), script);
  chmodSync(space.env.FOREMAN_GBOT, 0o700);
  const started = space.start("sync", "apply", "--approve");
  await until(() => existsSync(held));
  space.env.FOREMAN_GBOT = SIMULATED_GBOT;
  return { ...started, release: () => put(released, "") };
}

test("a second apply is refused while one runs, whose effect is already on disk", async () => {
  const space = syncing(CREATE);
  const first = await heldApply(space);
  expect(await statesOf(space)).toBe("executing");
  expect(await space.apply()).toMatchObject({ code: 1, stderr: expect.stringContaining("another apply is running") });
  first.release();
  expect((await first.ended).code).toBe(0);
  expect(space.shape()).toEqual(CREATED);
});

test.for(["SIGKILL", "SIGINT", "SIGTERM"])(
  "after %s, a write's gbot is waited for, and its write is not repeated",
  async (signal) => {
    const space = syncing(CREATE);
    const first = await heldApply(space);
    first.child.kill(signal);
    await first.ended;
    const second = space.start("sync", "apply", "--approve");
    await until(() => second.output.stderr.includes("Waiting for a gbot"));
    first.release();
    expect((await second.ended).code).toBe(0);
    expect([space.shape(), await statesOf(space)]).toEqual([CREATED, "executing uncertain done"]);
    expect(Object.keys(JSON.parse(readFileSync(join(space.dir, "data/bindings.json"), "utf8")).bots)).toEqual(["Ada"]);
  },
);
