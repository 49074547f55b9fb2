// A repository whose two members are real agents, each with a scripted model of its own.
import { readFileSync, readdirSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { localCrew } from "../support/local.js";
import { put } from "../support/scratch.js";
import { startModel } from "./model.js";
import { codex, linkAgents, opencode } from "./setups.js";

export const AGENTS = { codex, opencode };

/** The processes that work in `root`, or name it. Linux only. */
function processesIn(root) {
  return readdirSync("/proc").flatMap((pid) => {
    try {
      const line = readFileSync(`/proc/${pid}/cmdline`, "utf8").replaceAll("\0", " ");
      return `${readlinkSync(`/proc/${pid}/cwd`)} ${line}`.includes(root) ? [{ pid: Number(pid), line }] : [];
    } catch {
      return [];
    }
  });
}

/** `agent` builds, and the other one checks. */
export async function realCrew(agent, { builder, config, files } = {}) {
  const other = agent === "codex" ? "opencode" : "codex";
  const space = localCrew({
    config: { ...config, workers: { graceSeconds: 1, retries: 0, ...config?.workers } },
    files,
    members: {
      builder: { agent, command: undefined, allow: ["cp README.md *"], ...builder },
      reviewer: { agent: other, command: undefined },
    },
  });
  const [model, checker] = await Promise.all([startModel(), startModel()]);
  const tmp = join(space.root, "tmp");
  put(join(tmp, ".keep"), "");
  Object.assign(space.env, AGENTS[agent].setUp(space.home, model.url), AGENTS[other].setUp(space.home, checker.url), {
    PATH: `${linkAgents(join(space.root, "bin"))}:${space.env.PATH}`,
    SHELL: "/bin/bash",
    TMPDIR: tmp,
  });
  const processes = () => processesIn(space.root);
  onTestFinished(async () => {
    for (const { pid } of processes()) process.kill(pid, "SIGKILL");
    await Promise.all([model.stop(), checker.stop()]);
  });
  const show = (run) => space.json("run", "show", run);
  return {
    ...space,
    model,
    checker,
    other: AGENTS[other],
    processes,
    show,
    /** Once the run has ended in `state`, none of its processes is left. */
    async ends(run, state) {
      await expect.poll(() => space.stateOf(run), { timeout: 40_000 }).toBe(state);
      await expect.poll(processes).toEqual([]);
      return show(run);
    },
  };
}
