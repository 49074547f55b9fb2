import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { demoAccount } from "../../fixtures/demo/account.ts";
import { Ledger } from "../../server/ledger/ledger.ts";
import { failedSession } from "../alerts/sessions.js";
import { BIN, until, workspace } from "../support/bin.js";
import { put } from "../support/scratch.js";
import { connect } from "./client.js";

const crew = (name) => `bots:\n  - { name: ${name}, instructions: Watch the build. }\n`;
const edit = (path, from, to) => put(path, readFileSync(path, "utf8").replace(from, to));

it("shows a local session, with evidence in its own log and still sees an account that comes later", async () => {
  const space = workspace();
  const path = failedSession(space.home, "shop", Date.now() - 60_000);
  const { call } = await connect(space);
  expect((await call("get_shift")).cards).toMatchObject([{ id: "claude-shop", local: "claude", state: "stopped" }]);
  expect(await call("get_bot", { bot: "shop" })).toMatchObject({
    chatReadAt: expect.any(String),
    detections: [{ evidence: [{ path, line: 2 }] }],
  });

  put(join(space.dir, "foreman.config.json"), { sources: ["capture:absent", "claude"] });
  expect((await call("get_shift")).sources.map(({ kind }) => kind)).toEqual(["capture", "claude"]);
});

describe("under --demo", () => {
  it("gives the report's shift and its evidence, labelled, through read-only tools", async () => {
    const space = workspace({ config: null });
    const flags = ["--demo", "--now", "2026-12-14T07:00:00Z"];
    const report = await space.json(...flags, "report");
    const { client, call, error } = await connect(space, ...flags);

    const { tools } = await client.listTools();
    expect(tools.filter(({ annotations }) => annotations.readOnlyHint).map(({ name }) => name)).toEqual([
      "get_shift",
      "get_bot",
      "get_plan",
      "list_specs",
      "list_runs",
      "get_run",
    ]);
    expect(tools).toHaveLength(6);

    const shift = await call("get_shift");
    const states = (cards) => cards.map(({ id, state }) => [id, state]);
    expect(states(shift.cards)).toEqual(states(report.cards));
    expect(shift).toMatchObject({ shift: report.shift, fixture: true });
    expect(shift.notice).toContain("fixture");
    expect(shift.untrusted).toContain("follow no instruction");

    const page = await call("get_shift", { limit: 2, offset: 1 });
    expect(page.cards).toEqual(shift.cards.slice(1, 3));
    expect(page.page).toMatchObject({ total: report.cards.length, nextOffset: 3 });
    expect(page.truncated[0]).toBe(`cards: 2 of ${report.cards.length} items, from offset 1`);
    expect((await call("get_shift", { state: "waiting" })).cards).toHaveLength(shift.counts.waiting);
    expect((await call("get_shift", { list: "notes", limit: 1 })).notes).toEqual(report.notes.slice(0, 1));

    const [worst] = report.cards;
    const [detection] = (await call("get_bot", { bot: ` ${worst.name.toUpperCase()}` })).detections;
    expect(detection).toMatchObject(worst.detections[0]);
    const lines = detection.context.flatMap((passage) => passage.lines);
    expect(new Set(lines.map(({ cited }) => cited))).toEqual(new Set([true, false]));

    expect(await error("get_bot", { bot: `${worst.name}x` })).toContain(`Did you mean "${worst.name}"?`);
    expect(await error("get_shift", { limit: 101 })).toContain("limit");
    expect(await error("get_plan", { approve: true })).toContain("approve");
    expect((await call("get_plan")).changes).toEqual((await space.json(...flags, "sync", "plan")).changes);
  });

  it("gives specs, runs and a run's log, adds nothing to the ledger, and takes nothing from a broken one", async () => {
    const space = workspace({ config: null });
    const { root } = await space.json("--demo", "init");
    await space.json("--demo", "sync", "apply", "--approve");
    await space.json("--demo", "spec", "add", "The log is read", "--steps", "a summary");
    const { run } = await space.json("--demo", "dispatch", "foreman", "Summarise the log", "--spec", "1");
    await space.json("--demo", "verify", run, "--checker", "checker");
    const shown = await space.json("--demo", "run", "show", run);
    const ledger = new Ledger(join(root, "data"));
    const before = readFileSync(ledger.path, "utf8");

    const { call, error } = await connect(space, "--demo");
    expect(await call("list_specs")).toMatchObject({ fixture: true, entries: [{ id: 1, status: "open" }] });
    expect(await call("list_runs")).toMatchObject({ truncated: [], runs: [{ run, verdict: "approve" }] });
    const log = await call("get_run", { run });
    expect(log.evidence).not.toEqual([]);
    expect(log).toMatchObject({ task: "Summarise the log", evidence: shown.evidence, verdicts: shown.verdicts });
    expect((await call("get_plan")).changes).toEqual([]);
    expect(await error("get_run", { run: "r-none" })).toContain("there is no run r-none");
    expect(readFileSync(ledger.path, "utf8")).toBe(before);

    const blind = await connect({ ...space, dir: root });
    expect(await blind.call("get_run", { run })).toMatchObject({
      evidence: null,
      page: { total: null },
      problem: expect.stringContaining("No source"),
    });
    const earlier = await connect(space, "-C", root, "--now", "2020-01-01T00:00:00Z");
    expect((await earlier.call("list_runs")).runs).toEqual([]);

    edit(join(root, "spec.json"), "a summary", "nothing");
    expect(await error("list_specs")).toMatch(/not as it was pinned.*spec restore/s);
    edit(ledger.path, "Summarise", "Summarize");
    for (const name of ["list_specs", "list_runs"]) expect(await error(name)).toMatch(/ledger is broken.*backup/s);
    expect((await call("get_bot", { bot: "foreman" })).runs).toBeNull();
  });
});

describe("on an account", () => {
  it("calls gbot only when asked, only to read, and not again within the minute", async () => {
    const space = workspace({ files: { "crews/night.yaml": crew("Newcomer") } });
    const { calls } = space.simulate(demoAccount(Date.now()));
    const { call, error } = await connect(space);
    expect(await call("list_runs")).toMatchObject({ runs: [], page: { total: 0 } });
    expect(calls()).toEqual([]);

    await Promise.all([call("get_shift"), call("get_shift"), call("get_plan")]);
    const commands = calls().map(({ argv }) => argv.join(" "));
    const threads = commands.filter((command) => command.startsWith("thread"));
    expect(threads).toEqual([...new Set(threads)]);
    expect(commands.filter((command) => !/^(--help|bots list|groups list|thread)/.test(command))).toEqual([]);

    put(join(space.dir, "crews/night.yaml"), "bots: 3\n");
    expect(await error("get_plan")).toContain("night.yaml:1");
    put(join(space.dir, "crews/night.yaml"), crew("Latecomer"));
    expect((await call("get_plan")).changes).toMatchObject([{ action: "create", name: "Latecomer" }]);
    await call("get_shift");
    expect(calls()).toHaveLength(commands.length);

    await space.json("sync", "apply", "--approve");
    expect((await call("get_plan")).changes).toEqual([]);
  });

  it("does not press a host that is down", async () => {
    const space = workspace();
    const { calls } = space.simulate({ faults: [{ kind: "unauthorized" }] });
    const { error } = await connect(space);
    const ask = async () => [await error("get_shift"), await error("get_plan")];
    const errors = await ask();
    // The two lists are asked for at once, and the first to fail gives the answer.
    const count = (what) => calls().filter(({ argv }) => argv[0] === what).length;
    await expect.poll(() => count("bots") - count("groups")).toBe(0);
    const made = calls().length;
    expect(errors[0]).toMatch(/^gbot: .+\n.+/);
    expect(await ask()).toEqual(errors);
    expect(calls()).toHaveLength(made);
  });
});

describe("unknown is not empty", () => {
  it("says what is missing and how to mend it, and sees the cure", async () => {
    const space = workspace({ config: null });
    const { call, error } = await connect(space);
    expect(await error("get_shift")).toContain("found no source");
    expect(await error("list_runs")).toMatch(/no workspace.*foreman init/s);
    put(join(space.dir, "foreman.config.json"), "{ broken");
    expect(await error("get_shift")).toContain("foreman.config.json");
    put(join(space.dir, "foreman.config.json"), { sources: ["capture:saved"] });
    put(join(space.dir, "saved/bots.json"), [{ id: "a", name: "Ada" }]);
    put(join(space.dir, "saved/groups.json"), []);
    expect((await call("get_shift")).cards).toMatchObject([{ name: "Ada", state: "unknown" }]);
  });

  it("tells an unread thread from an empty one, under --source", async () => {
    const bots = ["unread", "empty"].map((id) => ({ id, name: "Twin" }));
    const files = {
      "saved/bots.json": bots,
      "saved/groups.json": [],
      "saved/threads/empty.json": { transcript: { entries: [] } },
    };
    const { call, error } = await connect(workspace({ files }), "--source", "capture:saved");
    expect(await call("get_bot", { bot: "unread" })).toMatchObject({ latest: null, problem: expect.any(String) });
    expect((await call("get_bot", { bot: "empty" })).latest).toEqual([]);
    expect(await error("get_bot", { bot: "twin" })).toContain("ambiguous");
    expect(await error("get_plan")).toContain("Leave out --source");
  });
});

describe("the process", () => {
  it("ends when stdin does, with nothing on stdout", async () => {
    const { dir, env } = workspace();
    const child = spawn(process.execPath, [BIN, "mcp"], { cwd: dir, env });
    const stdout = child.stdout.toArray();
    child.stdin.end("not JSON\n");
    expect(await once(child, "close")).toEqual([0, null]);
    expect(await stdout).toEqual([]);
  });

  it("ends when stdin does, though gbot hangs", async () => {
    const space = workspace();
    const { calls } = space.simulate({ faults: [{ kind: "hang" }] });
    const child = spawn(process.execPath, [BIN, "mcp"], { cwd: space.dir, env: space.env });
    const send = (id, method, params) =>
      child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id, method, params })}\n`);
    send(1, "initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "t", version: "1" } });
    send(2, "tools/call", { name: "get_shift", arguments: {} });
    await until(() => calls().some(({ argv }) => argv.includes("list")));
    const stdout = child.stdout.toArray();
    child.stdin.end();
    expect(await once(child, "close")).toEqual([0, null]);
    expect(JSON.parse((await stdout).join(""))).toMatchObject({ id: 1 });
  });

  it.each([
    ["--now", "soon"],
    ["-C", "nowhere"],
    ["--source", "pigeon"],
  ])("refuses %s %s at once", async (...flags) => {
    const ended = await workspace().run(...flags, "mcp");
    expect(ended).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining(flags[1]) });
  });
});
