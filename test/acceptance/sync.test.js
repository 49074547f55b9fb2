import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { event, person, says, widget } from "../../fixtures/entries.ts";
import { findProgram } from "../../server/files/program.ts";
import { BIN, until, workspace } from "../support/bin.js";
import { put } from "../support/scratch.js";
import { AWKWARD, LONGEST, bot, declaring, words } from "../sync/accounts.js";
import { syncing } from "../sync/bin.js";
import { repository } from "../sync/repository.js";

const DRIFT = {
  files: declaring([{ name: "Ada", instructions: "Count.\nPack." }], [], { bots: { Ada: "a" } }),
  agents: [bot("a", "Ada", { description: "Count.\nSweep." })],
};
const read = (...path) => readFileSync(join(...path), "utf8");

function expectRefusal({ code, stderr }, reason) {
  expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringMatching(/^REFUSED/) });
  expect(stderr).toMatch(reason);
}

test.for(["0.2", "0.3", "0.4"])("awkward text arrives as written through gbot %s", async (dialect) => {
  const space = syncing({ ...AWKWARD, dialect });
  expect(await space.json("sync", "apply", "--approve")).toMatchObject({ ok: true });
  expect(space.shape()).toEqual(AWKWARD.after);
  expect(space.account().agents.map(({ title }) => title)).toEqual(["", "--gateway"]);
});

test.for([
  ["text past the argument limit", [{ name: "Ada", instructions: "x".repeat(LONGEST + 1) }], /argument limit/],
  [
    "a schedule that never fires",
    [{ name: "Ada", routines: [{ name: "r", schedule: "0 0 31 2 *", prompt: "Go." }] }],
    /shop.yaml:\d+.*never/,
  ],
])("%s is refused", async ([, bots, reason]) => {
  const space = syncing({ files: declaring(bots) });
  expectRefusal(await space.apply(), reason);
  expect(space.writes()).toEqual([]);
});

describe("the plan", () => {
  test("shows a diff, exits 1 on drift if asked, and when empty still says what it cannot see", async () => {
    const space = syncing(DRIFT);
    const drifted = await space.plan("--exit-code");
    expect(drifted).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/~ update bot Ada[^]*- Sweep\.\n +\+ Pack\./),
    });
    expect(space.writes()).toEqual([]);
    expect(await space.apply()).toMatchObject({ code: 0, stderr: "[1/1] update bot Ada … done\n\n" });
    const empty = await space.plan("--exit-code");
    expect(empty).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/routines are armed[^]*memory[^]*No changes/),
    });
  });

  test("gives routines, finds one that was paused, and warns of busy bots that it touches", async () => {
    const now = Date.parse("2027-03-10T12:00:00Z");
    const routines = [
      { name: "morning-report", schedule: "0 9 * * *", prompt: "Report." },
      { name: "poll", schedule: "*/2 * * * *", prompt: "Look." },
    ];
    const paused = event(now - 9e6, {
      type: "automation-changed",
      action: "disabled",
      automationName: "Morning report",
    });
    const space = syncing({
      files: declaring([{ name: "Ada", title: "T", routines }, { name: "Bo", title: "T" }, "Cy"]),
      agents: [bot("a", "Ada"), bot("b", "Bo"), bot("c", "Cy")],
      threads: {
        a: [paused, person(now - 6e4, "Find the invoice.")],
        b: [widget(now - 6e4, "Which?", ["x"])],
        c: [widget(now - 6e4, "Which?", ["x"])],
      },
    });
    const view = await space.json("sync", "plan", "--now", new Date(now).toISOString());
    expect(view.routines[0]).toMatchObject({
      words: expect.stringContaining("9:00"),
      computedNextRun: "2027-03-11T09:00:00.000Z",
      sentence: expect.stringMatching(/"morning-report".*Report\.$/),
    });
    expect(view.findings).toMatchObject([{ finding: "routine-stopped", summary: expect.stringContaining("paused") }]);
    expect(view.warnings).toEqual(
      [/shop.yaml.*minutes/, /^Ada is mid-task/, /^Bo is waiting on you/].map((text) => expect.stringMatching(text)),
    );
  });

  test("comes from no cache and no earlier read", async () => {
    const space = syncing(DRIFT);
    expect((await space.plan()).code).toBe(0);
    expect(await space.plan("--source", "app")).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("fresh read"),
    });
    space.change({ faults: [{ kind: "asleep" }] });
    expect(await space.plan()).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining("asleep") });
  });
});

test("in a repository, apply takes only what is committed, unless --allow-dirty", async () => {
  const space = syncing(DRIFT);
  const git = repository(space.root);
  expectRefusal(await space.apply(), /uncommitted[^]*crews\/shop.yaml[^]*--allow-dirty/);
  const commit = git.commit();
  expect(await space.json("sync", "apply", "--approve")).toMatchObject({ ok: true, commit });
  rmSync(join(space.dir, "crews/shop.yaml"));
  expectRefusal(await space.apply("--prune"), /crews\/shop.yaml/);
  expect(space.shape()).toHaveLength(1);
  expect((await space.apply("--prune", "--allow-dirty")).code).toBe(0);
  expect(space.shape()).toEqual([]);
});

describe("a saved plan", () => {
  test("is refused once anything has moved, and is applied once", async () => {
    const space = syncing(DRIFT);
    expect((await space.plan("--out", "my plan.json")).stdout).toContain("foreman sync apply 'my plan.json'");
    const saved = read(space.dir, "my plan.json");
    put(join(space.dir, "edited.json"), saved.replace("Pack.", "Rest."));
    expectRefusal(await space.apply("edited.json"), /was edited/);
    expectRefusal(await space.apply("my plan.json", "--prune"), /made without --prune/);

    const extra = put(join(space.dir, "crews/more.yaml"), "bots: []");
    expectRefusal(await space.apply("my plan.json"), /crew files have changed/);
    rmSync(extra);
    expect(space.writes()).toEqual([]);
    expect((await space.apply("my plan.json")).code).toBe(0);
    expectRefusal(await space.apply("my plan.json"), /account has changed/);
  });

  test("replaces nothing but a plan", async () => {
    const space = syncing({ files: { "notes.txt": "Mine." } });
    spawnSync("mkfifo", [join(space.dir, "pipe")]);
    for (const file of ["notes.txt", "pipe"])
      expect((await space.plan("--out", file)).stderr).toContain("is not a plan");
    expect([read(space.dir, "notes.txt"), statSync(join(space.dir, "pipe")).isFIFO()]).toEqual(["Mine.", true]);
  });
});

test("deleting takes --prune, then --allow-mass-delete, spares what is not managed, and saves first", async () => {
  const entries = [person(1000, "Hello."), says(2000, "Goodbye.")];
  const space = syncing({
    files: declaring([], [], { bots: { Ada: "a", Bo: "b" } }),
    agents: [bot("a", "Ada", { description: "Count." }), bot("b", "Bo"), bot("u", "Guest")],
    threads: { a: entries },
  });
  expect(await space.apply()).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/left alone without --prune[^]*No changes, but the account still has 2/),
  });
  expectRefusal(await space.apply("--prune"), /2 of the 2 bots[^]*--allow-mass-delete/);
  expect(space.writes()).toEqual([]);
  const [{ saved }] = (await space.json("sync", "apply", "--approve", "--prune", "--allow-mass-delete")).changes;
  expect(space.shape()).toEqual(["Guest"]);
  expect(JSON.parse(read(saved))).toMatchObject({
    profile: { id: "a", description: "Count." },
    transcript: { entries },
  });
  expect(statSync(saved).mode & 0o777).toBe(0o600);
});

test("a roster that is empty, or lacks most bound bots, stops the apply until --rebind", async () => {
  const space = syncing({ files: declaring(["Ada", "Bo"], [], { bots: { Ada: "a", Bo: "b" } }) });
  expectRefusal(await space.apply(), /suddenly empty/);
  space.change({ agents: [bot("x", "Ada"), bot("y", "Bo")] });
  expectRefusal(await space.apply(), /lacks 2 of 2 bound bots.*--rebind/);
  expect((await space.apply("--rebind")).stdout).toMatch(/adopt bot Ada x/);
  expect(JSON.parse(read(space.dir, "data/bindings.json")).bots).toEqual({ Ada: "x", Bo: "y" });
  expect(space.writes()).toEqual([]);
});

test("a secret in instructions reaches the account, but no output, plan file or ledger row", async () => {
  const [before, after] = ["Q7", "Z9"].map((part) => ["ghp", `${part}aB3dE5fG7hJ9kL1mN3pQ5rS7tU9vW1xY3z`].join("_"));
  const space = syncing({
    files: declaring([{ name: "Ada", instructions: `Use ${after}` }]),
    agents: [bot("a", "Ada", { description: `Use ${before}` })],
  });
  const runs = [
    await space.plan("--out", "plan.json"),
    await space.apply("plan.json"),
    await space.run("audit", "--json"),
  ];
  expect(space.shape()).toEqual([`Ada: Use ${after}`]);
  expect(runs[0].stdout).toContain("differ only in a masked secret");
  expect(JSON.stringify([runs, read(space.dir, "plan.json"), read(space.dir, "data/audit.jsonl")])).not.toContain(
    after.slice(-20),
  );
});

test("the report holds a bound bot that renamed itself to its declaration", async () => {
  const space = syncing({
    files: declaring([{ name: "Ada", agent_budget: 1 }], [], { bots: { Ada: "a" } }),
    agents: [bot("a", "Queen")],
    threads: { a: [says(Date.now() - 9e5, "We hold 62 mugs."), says(Date.now() - 3e5, "The van left at noon.")] },
  });
  const { cards } = await space.json("report");
  expect(cards).toMatchObject([{ id: "a", detections: [{ indicator: "quota-burn" }] }]);
});

test("the demo remembers its apply", async () => {
  const space = workspace({ config: null });
  const { ok, fixture, changes } = await space.json("--demo", "sync", "apply", "--approve");
  expect([ok, fixture, changes.map(words)]).toEqual([
    true,
    true,
    expect.arrayContaining(["create group foreman-core"]),
  ]);
  expect((await space.json("--demo", "sync", "plan")).changes).toEqual([]);
});

describe("without --approve", () => {
  test("and with no terminal, nothing is written", async () => {
    const space = syncing(DRIFT);
    expectRefusal(await space.run("sync", "apply"), /--approve/);
    expect(space.writes()).toEqual([]);
  });

  // The `script` of util-linux gives foreman a terminal.
  const script = process.platform === "linux" && findProgram("script");
  test.runIf(script).for([
    ["yes\n", 0, 1],
    ["y\n", 1, 0],
    ["\u0004", 1, 0],
  ])("the answer %j exits %i, with %i writes", async ([answer, code, writes]) => {
    const space = syncing(DRIFT);
    const command = '"$NODE" "$BIN" sync apply';
    const child = spawn(script, ["-qec", command, "/dev/null"], {
      cwd: space.dir,
      env: { ...space.env, NODE: process.execPath, BIN },
    });
    onTestFinished(() => child.kill("SIGKILL"));
    let screen = "";
    child.stdout.on("data", (text) => (screen += text));
    await until(() => screen.includes("Apply this plan?"));
    child.stdin.write(answer);
    expect([(await once(child, "close"))[0], space.writes().length]).toEqual([code, writes]);
    expect(screen).toContain("Pack.");
  });
});
