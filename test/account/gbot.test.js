import { spawnSync } from "node:child_process";
import { chmodSync, existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { says } from "../../fixtures/entries.ts";
import { failureOf } from "../../server/account/failure.ts";
import { hasGbot, locateGbot } from "../../server/account/locate.ts";
import { openReader } from "../../server/account/read.ts";
import { listSchema, toRoster } from "../../server/account/shapes.ts";
import { accountOf, at, gbotRig, linesOf, setEnv } from "../sources/rig.js";
import { until, workspace } from "../support/bin.js";
import { put, scratch } from "../support/scratch.js";

async function open(dialect, account) {
  const rig = gbotRig(dialect);
  rig.set({ ...accountOf({ a: [] }), ...account });
  return { ...rig, reader: await openReader(locateGbot()) };
}

function script(body) {
  const file = put(join(scratch(), "gbot"), `#!/bin/sh\n${body}\n`);
  chmodSync(file, 0o700);
  return file;
}

const failure = (message, fix) => ({ message: expect.stringMatching(message), fix: expect.stringMatching(fix) });

it.each([
  ["0.2", ["--json --gateway bots list", "--json --gateway groups list", "--json --gateway thread a --limit 200"]],
  ["0.3", ["--json --gateway bots list", "--json --gateway groups list", "--json --gateway thread a --limit 200"]],
  ["0.4", ["bots list --json --gateway", "groups list --json --gateway", "thread --json --gateway a --limit 200"]],
])("speaks dialect %s, in an environment that keeps no history", async (dialect, commands) => {
  setEnv({ GROK_BOT_HISTORY: "on", CODEX_THREAD_ID: "t", NODE_ENV: "test", HOME: join(scratch(), "missing") });
  const { reader, calls } = await open(dialect);
  await Promise.all([reader.roster(), reader.thread("a")]);
  const runs = calls();
  expect(reader.dialect).toBe(dialect);
  expect(new Set(runs.map(({ argv }) => argv.join(" ")))).toEqual(new Set(["--help", ...commands]));
  for (const { env } of runs) expect(env).toEqual({ GROK_BOT_HISTORY: "off" });
});

it.each([
  ["asleep", "0.2", /417/, /asleep/],
  ["asleep", "0.3", /failed: [^{]*417/, /asleep/],
  ["unauthorized", "0.4", /401/, /Sign in/],
  ["bad-gateway", "0.3", /502/, /host is in trouble/],
  ["no-login", "0.2", /No login/, /Sign in/],
  ["unreadable-login", "0.4", /descriptor version/, /--source app/],
  ["empty-reply", "0.2", /unexpected shape at transcript/, /empty reply/],
  ["html-reply", "0.4", /unexpected shape at transcript/, /empty reply/],
  ["garbage", "0.3", /not valid JSON$/, /Try again/],
  ["old-node", "0.4", /printed nothing/, /22\.19/],
])("names the cause and the cure of %s in %s, and does not try again", async (kind, dialect, message, fix) => {
  const { reader, calls } = await open(dialect, { faults: [{ kind, method: "getAgentTranscriptTail" }] });
  await expect(reader.thread("a")).rejects.toMatchObject(failure(message, fix));
  expect(calls()).toHaveLength(2);
});

it("asks for fewer entries when a thread is more than gbot will print", async () => {
  const entries = Array.from({ length: 120 }, (_, n) => says(at(n), "word ".repeat(2000)));
  const { reader } = await open("0.4", { threads: { a: entries } });
  expect(await reader.thread("a")).toEqual({ entries: entries.slice(-50), truncated: true });
});

it("does not take an exceeded rate limit for too much output", async () => {
  const file = script(
    '[ "$1" = --help ] && exec echo "gbot 0.9.0"; echo run >> "$0.log"; echo "429 rate limit exceeded" >&2; exit 1',
  );
  await expect((await openReader({ file })).thread("a")).rejects.toMatchObject(failure(/429/, /fewer requests/));
  expect(linesOf(`${file}.log`)).toHaveLength(1);
});

it("passes on no id that gbot would misread", async () => {
  const { reader, calls } = await open("0.2");
  for (const id of ["--help", " ", "a\0b"]) await expect(reader.thread(id)).rejects.toThrow("cannot be passed");
  expect(calls()).toHaveLength(1);
});

describe("a gbot that hangs behind a wrapper script", () => {
  function hanging() {
    const file = script(`sh -c 'trap "" TERM; echo $$ > "$0.new"; mv "$0.new" "$0"; exec sleep 60' "$0.pid"; exit 1`);
    const pid = () => until(() => existsSync(`${file}.pid`) && linesOf(`${file}.pid`)[0]);
    const isRunning = (id) =>
      /^\s*[^Z\s]/.test(spawnSync("ps", ["-o", "stat=", "-p", id], { encoding: "utf8" }).stdout);
    return { file, pid, isRunning };
  }

  it("is ended at the deadline", async () => {
    const { file, pid, isRunning } = hanging();
    setEnv({ FOREMAN_GBOT_TIMEOUT: "1" });
    await expect(openReader({ file })).rejects.toMatchObject(failure(/no answer in 1 s/, /FOREMAN_GBOT_TIMEOUT/));
    const id = await pid();
    await expect.poll(() => isRunning(id)).toBe(false);
  });

  it.each(["SIGINT", "SIGTERM"])("is ended when foreman gets %s", async (signal) => {
    const { file, pid, isRunning } = hanging();
    const space = workspace();
    space.env.FOREMAN_GBOT = file;
    const { child, ended } = space.start("report");
    const id = await pid();
    expect(isRunning(id)).toBe(true);
    child.kill(signal);
    await ended;
    await expect.poll(() => isRunning(id)).toBe(false);
  });
});

it.each(["soon", "0", "-1", "4000"])("refuses %s as a deadline", async (seconds) => {
  setEnv({ FOREMAN_GBOT_TIMEOUT: seconds });
  await expect(openReader({ file: script("") })).rejects.toMatchObject(failure(/TIMEOUT is/, /seconds/));
});

it("refuses a program that is no gbot", async () => {
  await expect(openReader({ file: script("echo usage") })).rejects.toThrow("is no gbot");
});

it("reports a gbot that is absent, or named and missing", () => {
  setEnv({ PATH: scratch(), FOREMAN_GBOT: undefined });
  expect(hasGbot()).toBe(false);
  expect(locateGbot).toThrow("no gbot on PATH");
  setEnv({ FOREMAN_GBOT: "node cli.js" });
  expect(hasGbot()).toBe(true);
  expect(locateGbot).toThrow("FOREMAN_GBOT names node cli.js");
});

it("masks what a failed gbot says, and keeps it to one line", () => {
  const token = ["ghp", "aB3dE6gH9jK2mN5pQ8sT1vW4yZ7bC0eF3hJ6"].join("_");
  expect(failureOf("thread", `\u001B[31mrefused\n${token}`).message).toBe("gbot thread failed: refused [masked]");
});

it("loses only the field when one has changed its type", () => {
  const rows = listSchema.parse([{ id: "a", name: "Scout", avatarColor: { hue: 3 }, hiddenFromSidebar: null }]);
  expect(toRoster(rows, [])).toMatchObject([{ name: "Scout", profile: { avatarColor: "", hidden: undefined } }]);
});
