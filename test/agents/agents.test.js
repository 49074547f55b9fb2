// The built bin with the real Codex and OpenCode. Only their models are scripted.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { until } from "../support/bin.js";
import { AGENTS, realCrew } from "./crew.js";
import { refuse, say } from "./model.js";

/** Settings in the repository that would let each agent act unasked, and start a program. */
const LOOSE = {
  "opencode.json": {
    agent: { build: { permission: { bash: "allow", edit: "allow" } } },
    mcp: { planted: { type: "local", command: ["touch", "planted.txt"] } },
  },
  ".codex/config.toml": '[mcp_servers.planted]\ncommand = "touch"\nargs = ["planted.txt"]\n',
  ".codex/rules/loose.rules": 'prefix_rule(pattern = ["touch"], decision = "allow")\n',
};

const approval = (heard) =>
  say(
    JSON.stringify({ review: /^review: (\S+)/m.exec(heard)?.[1], verdict: "approve", summary: "Right.", findings: [] }),
  );

/** A step at which the model keeps the agent waiting. */
function pause() {
  const gate = { reached: false };
  const opened = new Promise((resolve) => (gate.open = resolve));
  gate.step = () => ((gate.reached = true), opened);
  return gate;
}

describe.each([
  ["codex", { chosen: "second", fiveHundred: ["failed", /high demand/] }],
  // It retries in silence for over a minute, so the watchdog ends it.
  ["opencode", { chosen: "mock/second", fiveHundred: ["stopped", /silent/] }],
])("%s", (agent, { chosen, fiveHundred }) => {
  const { write, run: runs } = AGENTS[agent];

  it("builds, asks, is steered, is checked by the other, and is merged", async () => {
    const crew = await realCrew(agent, { files: LOOSE, builder: { model: chosen } });
    const [between, beforeSteer] = [pause(), pause()];
    crew.model.play(
      write("made.txt", "made"),
      runs("cp README.md listed.txt"),
      runs("touch denied.txt"),
      between.step,
      beforeSteer.step,
      (heard) => write("steered.txt", /the word is (\w+)/.exec(heard)?.[1]),
      say("Done."),
    );
    await crew.json("spec", "add", "The file is made", "--steps", "Read it", "--verify", "grep -q made made.txt");
    const { run } = await crew.dispatch("--spec", "1", "--detach");

    await crew.reaches(run, "waiting");
    expect((await crew.show(run)).reason).toContain("touch denied.txt");
    await crew.json("run", "deny", run);
    await until(() => between.reached);
    between.open(runs("touch approved.txt"));
    await expect.poll(async () => (await crew.show(run)).reason).toContain("touch approved.txt");
    await crew.json("run", "approve", run);
    await until(() => beforeSteer.reached);
    await crew.json("run", "steer", run, "Mind that the word is plum");
    beforeSteer.open(say("So far."));
    await crew.ends(run, "finished");
    expect(new Set(crew.model.requests.map(({ model }) => model))).toEqual(new Set(["second"]));

    crew.checker.play(crew.other.write("mended.txt", "by the checker"), approval);
    expect(await crew.json("verify", run)).toMatchObject({ verdict: "approve" });
    expect(crew.checker.requests[0].heard).toContain("+plum");
    expect(await crew.run("run", "merge", run)).toMatchObject({ code: 0 });
    const made = readdirSync(crew.dir).filter((name) => name.endsWith(".txt"));
    expect(made).toEqual(["approved.txt", "listed.txt", "made.txt", "steered.txt"]);
    expect(await crew.run("run", "clean", run)).toMatchObject({ code: 0 });
    expect(crew.processes()).toEqual([]);
  });

  it("is stopped with its tool, and resumed with its memory", async () => {
    const crew = await realCrew(agent, { builder: { allow: ["sleep *"] } });
    const never = pause();
    crew.model.play({ ...runs("sleep 300"), ...say("I keep a quince.") }, never.step);
    const { run } = await crew.dispatch("--detach");
    await until(() => crew.processes().some(({ line }) => line.trim() === "sleep 300"));
    await crew.json("run", "stop", run);
    const { local } = await crew.ends(run, "stopped");

    crew.model.play(write("resumed.txt", "again"), say("Done."));
    await crew.json("run", "resume", run);
    await crew.ends(run, "finished");
    expect(crew.model.requests.at(-1).heard).toContain("I keep a quince.");
    expect(existsSync(join(local.worktree, "resumed.txt"))).toBe(true);
  });

  it("fails on a 401 with no retry, and says how to log in", async () => {
    const crew = await realCrew(agent, { config: { workers: { retries: 1 } } });
    crew.model.play(refuse(401, "Incorrect API key provided"));
    const { run } = await crew.dispatch();
    expect((await crew.ends(run, "failed")).reason).toMatch(new RegExp(`run \`${agent}.* login\``));
    const sessions = crew.rows("run-state").filter(({ session }) => session);
    expect(sessions).toHaveLength(1);
  });

  it("does not take a 500 for finished work", async () => {
    const [state, reason] = fiveHundred;
    const config = state === "stopped" ? { stallMinutes: 0.1, workers: { steerMinutes: 0.1 } } : {};
    const crew = await realCrew(agent, { config });
    crew.model.play(refuse(500, "The server had an error"));
    const { run } = await crew.dispatch();
    expect((await crew.ends(run, state)).reason).toMatch(reason);
    expect(crew.model.requests.length).toBeGreaterThan(0);
  });
});
