import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { importSource } from "../../scripts/support/import-source.mjs";
import { PS_ARGS, family, fromPs } from "../../server/workers/process-table.ts";
import { endLeftovers, trackTree } from "../../server/workers/processes.ts";
import { ROOT, until } from "../support/bin.js";
import { isRunning } from "../support/processes.js";
import { put, scratch } from "../support/scratch.js";

const IDLE = "setTimeout(() => {}, 60_000)";
/** Starts a tool in a session of its own, which does not heed SIGTERM, and prints its pid. */
const AGENT = `
  const tool = "process.on('SIGTERM', () => {}); console.log(process.pid); ${IDLE}";
  require("node:child_process").spawn(process.execPath, ["-e", tool], { detached: true, stdio: "inherit" });
  ${IDLE}`;

function start(...args) {
  const child = spawn(process.execPath, args, { detached: true, stdio: ["ignore", "pipe", "inherit"] });
  onTestFinished(() => child.kill("SIGKILL"));
  return child;
}

const printedPid = async (child) => Number(String(await once(child.stdout, "data")));
const noted = (file) => JSON.parse(readFileSync(file, "utf8"));
const untilNoted = (file, pid) => until(() => existsSync(file) && noted(file).processes.some((row) => row.pid === pid));

describe("trackTree", () => {
  it("ends a tool that outlived its agent, and nothing else", async () => {
    const file = join(scratch(), "processes.json");
    const [agent, bystander] = [start("-e", AGENT), start("-e", IDLE)];
    const tree = trackTree(agent.pid, file);
    const tool = await printedPid(agent);
    await untilNoted(file, tool);
    agent.kill("SIGKILL");
    await once(agent, "exit");
    await Promise.all([tree.end(), tree.end()]);
    expect([tool, bystander.pid].map(isRunning)).toEqual([false, true]);
    expect(existsSync(file)).toBe(false);
  });

  it("ends what a shell left in the background before it could be seen", async () => {
    const shell = spawn("/bin/sh", ["-c", "sleep 60 & echo $!"], { detached: true });
    const tree = trackTree(shell.pid, join(scratch(), "processes.json"));
    const [tool] = await Promise.all([printedPid(shell), once(shell, "exit")]);
    expect(isRunning(tool)).toBe(true);
    await tree.end();
    expect(isRunning(tool)).toBe(false);
  });
});

describe("when foreman itself ends", () => {
  async function supervise() {
    await importSource("server/workers/processes.ts");
    const module = join(ROOT, "node_modules", ".cache", "foreman", "server-workers-processes-ts.mjs");
    const file = join(scratch(), "processes.json");
    const script = `
      import { spawn } from "node:child_process";
      const [, module, agent, file] = process.argv;
      const { trackTree } = await import(module);
      trackTree(spawn(process.execPath, ["-e", agent], { detached: true, stdio: "inherit" }).pid, file);`;
    const foreman = start("--input-type=module", "-e", script, module, AGENT, file);
    await untilNoted(file, await printedPid(foreman));
    return { foreman, file, pids: noted(file).processes.map(({ pid }) => pid) };
  }

  it("by a signal, the tree goes with it", async () => {
    const { foreman, pids } = await supervise();
    foreman.kill("SIGTERM");
    await expect.poll(() => pids.map(isRunning)).toEqual([false, false]);
  });

  it("with no last word, the next foreman ends the tree", async () => {
    const { foreman, file, pids } = await supervise();
    foreman.kill("SIGKILL");
    await once(foreman, "exit");
    expect(pids.map(isRunning)).toEqual([true, true]);
    await endLeftovers(file);
    await endLeftovers(file);
    expect(pids.map(isRunning)).toEqual([false, false]);
  });
});

it.each([
  ["another start time", (notes) => ({ ...notes, processes: notes.processes.map((row) => ({ ...row, start: "1" })) })],
  ["another boot", (notes) => ({ ...notes, boot: "earlier" })],
])("endLeftovers spares a pid that was noted with %s", async (_, change) => {
  const dir = scratch();
  const { pid } = start("-e", IDLE);
  const tree = trackTree(pid, join(dir, "true.json"));
  await endLeftovers(put(join(dir, "stale.json"), change(noted(join(dir, "true.json")))));
  expect(isRunning(pid)).toBe(true);
  await tree.end();
});

it("a family never takes in foreman's own group, even where a child is in it", () => {
  const row = (pid, parent, group) => ({ pid, parent, circles: [group], start: "s" });
  const [shell, child, tool, orphan] = [1, 2, 3, 4].map((offset) => process.pid + offset);
  const table = [
    row(shell, 1, shell),
    row(process.pid, shell, shell),
    row(orphan, 1, tool),
    row(tool, child, tool),
    row(child, process.pid, shell),
  ];
  expect(family(table, [{ pid: child, start: "s" }]).map(({ pid }) => pid)).toEqual([child, tool, orphan]);
});

it("reads ps, for systems with no /proc", () => {
  const { pid } = start("-e", IDLE);
  expect(fromPs(execFileSync("ps", PS_ARGS, { encoding: "utf8" }))).toContainEqual({
    pid,
    parent: process.pid,
    circles: [pid],
    start: expect.stringMatching(/\d\d:\d\d:\d\d/),
    zombie: false,
  });
});
