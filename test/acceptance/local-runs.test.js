import { existsSync, readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { until, workspace } from "../support/bin.js";
import { localCrew, writes } from "../support/local.js";
import { isRunning } from "../support/processes.js";
import { put } from "../support/scratch.js";

const TOKEN = `ghp_${"a1B2".repeat(9)}`;
const QUICK = { stallMinutes: 0.01 };
const pidIn = (file) => until(() => existsSync(file) && Number(readFileSync(file, "utf8")));

describe("dispatch to a local member", () => {
  it("works in a worktree outside the workspace, needs no gbot, and leaves the checkout alone", async () => {
    const crew = localCrew({ builder: [{ say: `My key is ${TOKEN}` }, writes("made.txt"), { say: "Done." }] });
    put(join(crew.dir, "README.md"), "uncommitted\n");
    const { run, state, worktree, branch, warnings } = await crew.dispatch();
    expect({ state, warnings }).toEqual({ state: "finished", warnings: [expect.stringContaining("README.md")] });
    expect(worktree.startsWith(crew.dir)).toBe(false);
    expect(crew.git("show", `${branch}:made.txt`)).toBe("made");
    expect(existsSync(join(crew.dir, "made.txt"))).toBe(false);
    expect(crew.read("README.md")).toBe("uncommitted\n");
    expect(crew.rows("spec-waived")).toHaveLength(1);

    expect((await crew.json("run", "logs", run, "--diff")).text).toContain("+made");
    const kept = join(crew.dir, "data/runs", run);
    expect(readFileSync(join(kept, "transcript.jsonl"), "utf8")).toMatch(/My key is (?!ghp_a1B2)/);
    for (const file of ["transcript.jsonl", "diff.patch"]) expect(statSync(join(kept, file)).mode & 0o077).toBe(0);
    expect(await crew.json("run", "show", run)).toMatchObject({
      state,
      local: { branch },
      evidence: [{}, { quote: "Done." }],
    });
    expect((await crew.json("report")).cards).toMatchObject([
      { name: "builder", state: "flagged", detections: [{ indicator: "unverified-claim" }] },
    ]);
  });

  it("gives the worker the whole contract, and none of foreman's secrets", async () => {
    const crew = localCrew({ config: { alerts: { heartbeat: { urlEnv: "FOREMAN_ALERT_BEAT" } } } });
    Object.assign(crew.env, {
      FOREMAN_ALERT_BEAT: "https://beat.example/1",
      GROK_BOT_GATEWAY_TOKEN: "login",
      OPENAI_API_KEY: "its own",
    });
    const contract = [
      "--files",
      "made.txt",
      "--forbid",
      "secret/**",
      "--interfaces",
      "f(x)",
      "--constraints",
      "no new packages",
    ];
    await crew.run(
      "spec",
      "add",
      "A file",
      "--steps",
      "It exists",
      ...contract,
      "--verify",
      'test -z "$FOREMAN_ALERT_BEAT$GROK_BOT_GATEWAY_TOKEN"',
    );
    const { run } = await crew.dispatch("--spec", "1");
    for (const part of ["It exists", "made.txt", "secret/**", "f(x)", "no new packages", "test -z"])
      expect(crew.heard("builder")[0].prompt).toContain(part);
    const { env } = crew.heard("builder", "initialize")[0];
    expect([env.FOREMAN_ALERT_BEAT, env.GROK_BOT_GATEWAY_TOKEN, env.OPENAI_API_KEY]).toEqual([
      undefined,
      undefined,
      "its own",
    ]);
    expect((await crew.json("verify", run)).verdict).toBe("approve");
  });

  it.each([
    ["a missing agent", { members: { builder: { agent: "codex", command: undefined } } }, 2, "codex-acp"],
    ["a .env file", { files: { "app/.env.local": "A=1" } }, 1, "app/.env.local"],
    [
      "a private key",
      { files: { "notes.txt": `-----BEGIN OPENSSH ${"PRIVATE"} KEY-----\r\nAAAA\r\n` } },
      1,
      "notes.txt",
    ],
    [
      "a key in JSON",
      { files: { "sa.json": `{"k":"-----BEGIN ${"PRIVATE"} KEY-----\\n${"MIIE".repeat(16)}"}` } },
      1,
      "sa.json",
    ],
  ])("refuses %s before anything is touched", async (_, setup, code, named) => {
    const crew = localCrew(setup);
    expect(await crew.run("dispatch", "builder", "Go", "--no-spec")).toMatchObject({
      code,
      stderr: expect.stringContaining(named),
    });
    expect([crew.rows(), crew.git("branch", "--list", "foreman/*"), crew.heard("reviewer", "initialize")]).toEqual([
      [],
      "",
      [],
    ]);
  });

  it("takes a sample .env, an ignored one, code that looks for keys, and what the config vouches for", async () => {
    const files = {
      ".env.example": "A=",
      ".gitignore": ".env\n",
      ".env": "A=1",
      "test/.env.test": "A=1",
      "scan.js": `const KEY = "-----BEGIN ${"PRIVATE"} KEY-----";`,
    };
    const crew = localCrew({ files, config: { workers: { notSecret: ["test/.env.test"] } } });
    const { state, worktree } = await crew.dispatch();
    expect([state, existsSync(join(worktree, ".env"))]).toEqual(["finished", false]);
  });

  it("needs --approve for an irreversible task, and a repository", async () => {
    const crew = localCrew();
    expect((await crew.run("dispatch", "builder", "Drop the production database", "--no-spec")).stderr).toContain(
      "--approve",
    );
    expect(await crew.run("dispatch", "builder", "Go", "--no-spec", "--repo", crew.home)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("git init"),
    });
    expect(crew.rows()).toEqual([]);
  });
});

describe("what an agent may do", () => {
  it("runs what is on its list, and waits on a person for the rest, which is no silence", async () => {
    const steps = [{ run: "touch allowed" }, { run: "touch approved" }, writes("../outside.txt"), writes("made.txt")];
    const crew = localCrew({
      builder: steps,
      members: { builder: { allow: ["touch allowed"] } },
      config: { stallMinutes: 0.03, workers: { steerMinutes: 0.001 } },
    });
    const { run, worktree } = await crew.dispatch("--detach");
    await crew.reaches(run, "waiting");
    expect((await crew.json("report")).cards[0]).toMatchObject({
      state: "waiting",
      detections: [{ indicator: "approval-wait" }],
    });
    await new Promise((passed) => setTimeout(passed, 2000));
    expect((await crew.run("verify", run)).stderr).toContain("It waits on you");
    expect((await crew.run("run", "approve", run, "an-older-one")).code).toBe(1);
    expect([existsSync(join(worktree, "allowed")), existsSync(join(worktree, "approved"))]).toEqual([true, false]);
    expect((await crew.json("run", "approve", run)).request).toContain("touch approved");
    await crew.reaches(run, "waiting");
    expect((await crew.json("run", "deny", run)).request).toContain("outside.txt");
    await crew.reaches(run, "finished");
    expect(readdirSync(worktree)).toEqual(expect.arrayContaining(["approved", "made.txt"]));
    expect(existsSync(join(worktree, "../outside.txt"))).toBe(false);
    expect(crew.heard("builder", "_session/steering")).toEqual([]);
    expect((await crew.run("run", "approve", run)).code).toBe(1);
  });

  it("tells an agent that a denial cancels to go on", async () => {
    const turns = [{ when: "was denied", steps: [writes("made.txt")] }, { steps: [{ run: "curl example.com" }] }];
    const crew = localCrew({ builder: { sulks: true, turns } });
    const { run, ended } = await crew.begin();
    await crew.reaches(run, "waiting");
    await crew.run("run", "deny", run);
    expect(JSON.parse((await ended).stdout)).toMatchObject({ state: "finished", reason: "it changed 1 file" });
  });
});

describe("a run under way", () => {
  it("can be steered", async () => {
    const crew = localCrew({
      builder: { turns: [{ when: "^Use tabs", steps: [writes("tabs.txt")] }, { steps: [{ wait: true }] }] },
    });
    const { run, ended } = await crew.begin();
    expect((await crew.run("verify", run)).stderr).toContain("still running");
    expect((await crew.run("run", "resume", run)).stderr).toContain("at work");
    expect((await crew.run("run", "steer", run, "Use tabs")).code).toBe(0);
    expect((await ended).code).toBe(0);
    expect((await crew.run("run", "logs", run, "--follow")).stdout).toMatch(/you +Use tabs[^]*Write tabs.txt/);
  });

  it("says so when its agent cannot be steered", async () => {
    const crew = localCrew({ builder: { steers: false, turns: [{ steps: [{ wait: true }] }] } });
    const { run } = await crew.begin();
    expect(await crew.run("run", "steer", run, "Hurry")).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("cannot be steered"),
    });
  });

  /** An agent that will not end, with a tool in a session of its own. */
  function stubborn() {
    const crew = localCrew();
    const file = join(crew.root, "tool.pid");
    const first = [
      writes("half.txt"),
      { run: `sleep 60 >/dev/null & echo $! >${file}; sleep 1.5`, unasked: true },
      { wait: true, deaf: true },
    ];
    crew.script("builder", { turns: [{ times: 1, steps: first }, { steps: [writes("rest.txt")] }] });
    const pids = async () => {
      const tool = await pidIn(file);
      await until(() =>
        /"kind":"tool".*"status":"done".*sleep/.test(
          crew.read(`data/runs/${crew.rows("run-started")[0].run}/transcript.jsonl`),
        ),
      );
      return [tool, crew.heard("builder")[0].pid];
    };
    return { crew, pids };
  }

  it.each(["run stop", "SIGINT", "SIGHUP"])("ends with its whole tree on %s, and keeps its work", async (how) => {
    const { crew, pids } = stubborn();
    const { run, child, ended } = await crew.begin();
    const started = await pids();
    if (how === "run stop") await crew.run("run", "stop", run);
    else child.kill(how);
    expect((await ended).code).toBe({ "run stop": 1, SIGINT: 130, SIGHUP: 129 }[how]);
    expect([crew.stateOf(run), started.filter(isRunning)]).toEqual(["stopped", []]);
    expect(await crew.json("run", "stop", run)).toMatchObject({ state: "stopped" });
    expect(crew.git("show", `foreman/${run}:half.txt`)).toBe("made");
  });

  it("reads as lost when its supervisor dies, and is resumed in its session", async () => {
    const { crew, pids } = stubborn();
    const { run, child, ended } = await crew.begin();
    const started = await pids();
    child.kill("SIGKILL");
    await ended;
    expect((await crew.json("run", "list")).runs).toMatchObject([{ run, state: "lost" }]);
    const [card] = (await crew.json("report")).cards;
    expect([card.state, JSON.stringify(card)]).toEqual(["stopped", expect.stringContaining(`run stop ${run}`)]);
    expect((await crew.run("verify", run)).stderr).toContain(`run resume ${run}`);
    expect(await crew.json("run", "resume", run)).toMatchObject({ state: "finished", reason: "it changed 2 files" });
    expect(crew.heard("builder", "session/resume")).toHaveLength(1);
    expect(started.filter(isRunning)).toEqual([]);
  });

  it("gives the brief again to an agent that keeps no session", async () => {
    const crew = localCrew({ builder: { resumes: false, turns: [{ steps: [writes("made.txt")] }] } });
    await crew.run("run", "resume", (await crew.dispatch()).run, "Add a test");
    expect(crew.heard("builder")[1].prompt).toMatch(/Make the file[^]*Add a test/);
  });
});

describe("the watchdog", () => {
  it("steers a silent run once, and leaves it be when that helps", async () => {
    const crew = localCrew({
      config: { ...QUICK, workers: { steerMinutes: 1 } },
      builder: { turns: [{ when: "silent", steps: [writes("made.txt")] }, { steps: [{ wait: true }] }] },
    });
    expect((await crew.dispatch()).state).toBe("finished");
    expect(crew.heard("builder", "_session/steering")).toHaveLength(1);
  });

  it("stops one that stays silent, after its retries", async () => {
    const crew = localCrew({ config: QUICK, builder: [{ wait: true, deaf: true }] });
    expect(await crew.dispatch()).toMatchObject({ state: "stopped", reason: expect.stringContaining("silent") });
    expect(crew.heard("builder", "_session/steering")).toHaveLength(2);
    expect(crew.heard("builder").map(({ pid }) => isRunning(pid))).toEqual([false, false]);
    expect((await crew.json("report")).cards[0].state).toBe("stopped");
  });

  it("stops a talkative one at its deadline, and does not retry", async () => {
    const steps = Array.from({ length: 600 }, () => [{ say: "." }, { sleep: 50 }]).flat();
    const crew = localCrew({ config: { workers: { deadlineMinutes: 0.04 } }, builder: steps });
    expect((await crew.dispatch()).reason).toContain("deadline");
    expect(crew.heard("builder", "initialize")).toHaveLength(1);
  });

  it.each([
    ["a crash", { exit: 3 }, "finished"],
    ["a missing login", { fail: "Authentication required", code: -32_000 }, "failed"],
  ])("retries only what could go better: %s", async (_, step, state) => {
    const crew = localCrew({ builder: { turns: [{ times: 1, steps: [step] }, { steps: [writes("made.txt")] }] } });
    expect((await crew.dispatch()).state).toBe(state);
  });
});

it("queues runs under the cap across processes, first come first served", async () => {
  const crew = localCrew({ config: { workers: { caps: { Acme: 1 } } } });
  const go = join(crew.root, "go");
  crew.script("builder", [{ wait: go }]);
  const runs = [];
  for (let count = 0; count < 4; count++) runs.push((await crew.dispatch("--detach")).run);
  await crew.reaches(runs[0], "running");
  expect(runs.map(crew.stateOf)).toEqual(["running", "queued", "queued", "queued"]);
  expect((await crew.json("run", "stop", runs[3])).state).toBe("stopped");
  put(go, "");
  for (const run of runs.slice(0, 3)) await crew.reaches(run, "finished");
  expect(crew.heard("builder").map(({ prompt }) => prompt.slice(5, 15))).toEqual(runs.slice(0, 3));
});

it("goes from a task to a merge under --demo, with a rework", async () => {
  const space = workspace({ config: null });
  const { run, fixture } = await space.json("--demo", "dispatch", "builder", "Leave a TODO", "--no-spec");
  expect(fixture).toBe(true);
  expect(await space.json("--demo", "verify", run, "--rework")).toMatchObject({
    verdict: "approve",
    checker: "reviewer",
    reworks: 1,
  });
  expect(await space.json("--demo", "run", "merge", run)).toMatchObject({ merged: true, into: "main" });
});
