import { existsSync, readFileSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { person, says, widget } from "../../fixtures/entries.ts";
import { writeCaptureFolder } from "../../fixtures/layout.js";
import { STATES } from "../../server/model/state.ts";
import { until, workspace } from "../support/bin.js";
import { put } from "../support/scratch.js";
import { NOW, accountOf, ago, watching } from "../support/watching.js";

const scout = (...entries) => accountOf({ Scout: entries });
const request = person(ago(95), "Find out why the build is red.");

describe("the demo", () => {
  it("has a bot in every state, says that it is a fixture, and touches no workspace", async () => {
    const space = workspace();
    const shift = await space.json("--demo", "report");
    expect([...new Set(shift.cards.map(({ state }) => state))]).toEqual(STATES);
    expect(shift.shift).toMatchObject({ fixture: true, key: expect.stringContaining("fixture") });
    expect(shift.notes.map(({ indicator }) => indicator)).toEqual(["root-blocker", "roster-drift"]);
    for (const { path, line, entry } of shift.cards.flatMap((card) => card.detections).flatMap((d) => d.evidence)) {
      expect(JSON.parse(readFileSync(path, "utf8").split("\n")[line - 1]).entry.id).toBe(entry);
    }
    expect((await space.run("--demo", "report", "--markdown")).stdout).toMatch(/fixture/i);
    expect(readdirSync(space.dir)).toEqual(["foreman.config.json"]);
  });

  it("stays a fixture through a capture, and is reset by init", async () => {
    const space = workspace();
    await space.run("--demo", "capture", "saved");
    expect((await space.json("report", "--source", "capture:saved")).shift.fixture).toBe(true);
    const { root } = await space.json("--demo", "init");
    expect(existsSync(join(root, "data", "sources"))).toBe(false);
  });

  it("stands in, saying so, only when asked to and no source is found", async () => {
    const { url, output } = await workspace().board("--or-demo");
    expect(output.stdout).toMatch(/Found no gbot.*demo/);
    expect((await (await fetch(`${url}/api/board`)).json()).shift.fixture).toBe(true);

    const real = await watching(scout(request)).board("--or-demo");
    expect((await (await fetch(`${real.url}/api/board`)).json()).shift.fixture).toBe(false);
  });
});

describe("report", () => {
  it.each([
    [[], 0],
    [["--fail-on", "waiting"], 0],
    [["--fail-on", "stopped"], 1],
    [["--fail-on", "Quiet"], 1],
  ])("on a stall, with %j, exits %i", async (flags, code) => {
    const result = await watching(scout(request)).run("report", "--now", NOW, ...flags);
    expect(result).toMatchObject({ code, stderr: "", stdout: expect.stringContaining("stopped mid-task") });
  });

  it("judges an earlier moment, and a shorter shift", async () => {
    const space = watching(scout(request, says(ago(30), "The cause is a missing lockfile.")));
    const late = await space.json("report", "--now", NOW);
    expect(late.incidents).toMatchObject([
      { indicator: "stall", from: "2026-12-15T06:45:00.000Z", to: "2026-12-15T07:30:00.000Z" },
    ]);
    expect((await space.json("report", "--now", "2026-12-15T07:00:00Z")).cards[0].state).toBe("stopped");
    expect(await space.json("report", "--now", NOW, "--since", "10m")).toMatchObject({
      shift: { from: "2026-12-15T07:50:00.000Z" },
      incidents: [],
    });
  });

  it("makes a note of a broken crew file, and goes on", async () => {
    const space = watching(scout(request), {
      files: { "crews/night.yaml": "bots:\n  - name: Scout\n    agent_buget: 3\n" },
    });
    const { cards, notes } = await space.json("report", "--now", NOW);
    expect(cards).toHaveLength(1);
    expect(notes).toMatchObject([
      { indicator: "crew-file", summary: expect.stringMatching(/night\.yaml:3:5.*agent_budget/) },
    ]);
  });

  it("counts a card that cannot be read any more as unknown, for --fail-on", async () => {
    const space = watching(scout(says(ago(5), "There are 14 open tickets.")));
    expect((await space.run("report", "--now", NOW, "--fail-on", "unknown")).code).toBe(0);
    rmSync(join(space.dir, "saved"), { recursive: true });
    expect((await space.run("report", "--fail-on", "unknown")).code).toBe(1);
  });

  it("leaves alone the data/ of a folder that is no workspace", async () => {
    const space = workspace({ config: null, files: { "project/data/rows.csv": "" } });
    writeCaptureFolder(join(space.dir, "saved"), scout(request));
    expect((await space.run("-C", "project", "report", "--source", "capture:saved")).code).toBe(0);
    expect(readdirSync(join(space.dir, "project", "data"))).toEqual(["rows.csv"]);
  });

  it("says how to name a browser when --png has none", async () => {
    const space = watching(scout(request));
    space.env.FOREMAN_BROWSER = "/nowhere/chrome";
    const { code, stderr } = await space.run("report", "--png", "board.png");
    expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringMatching(/not a program\n.*FOREMAN_BROWSER/) });
  });

  it("works outside a workspace, with its state in the cache folder", async () => {
    const space = workspace({ config: null });
    writeCaptureFolder(join(space.root, "saved"), scout(request));
    const { cards } = await space.json("report", "--source", "capture:../saved", "--now", NOW);
    expect(cards[0].detections[0].evidence[0].path.startsWith(space.home)).toBe(true);
    expect(readdirSync(space.dir)).toEqual([]);
  });

  it.each([
    [["report"], "found no source"],
    [["report", "--source", "capture:nowhere"], "does not exist"],
    [["report", "--source", "gbto"], "gbot"],
    [["report", "--now", "yesterday"], "--now cannot be"],
    [["report", "--fail-on", "bad"], "waiting, stopped"],
    [["report", "--json", "--markdown"], "two formats"],
    [["report", "--sinc", "8h"], "--since"],
    [["reprot"], "report"],
    [["-C", "nowhere", "report"], "not a folder"],
    [["board", "--port", "http"], "--port cannot be"],
  ])("%j exits 2 and says why, with no stack", async (args, cause) => {
    const { code, stderr } = await workspace().run(...args);
    expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringContaining(cause) });
    expect(stderr).not.toMatch(/^\s+at |bug/m);
  });
});

describe("staying up to date", () => {
  it("watch prints a shift again when a source, a crew or the config changes", async () => {
    const space = watching(scout(request));
    const { output } = space.start("watch", "--json", "--now", NOW);
    const latest = () => JSON.parse(output.stdout.split("\n").at(-2) ?? "null");
    await until(() => latest()?.cards[0].state === "stopped");
    put(join(space.dir, "foreman.config.json"), { sources: ["capture:saved"], stallMinutes: 200 });
    await until(() => latest().cards[0].state === "clear");
    space.save(scout(request, widget(ago(5), "Which branch?", ["main"])));
    await until(() => latest().cards[0].state === "waiting");
    put(join(space.dir, "crews", "night.yaml"), "bots: [{ name: Editor }]");
    await until(() => latest().notes.length === 1);
    put(join(space.dir, "foreman.config.json"), "{ broken");
    await until(() => latest().notes.some(({ indicator }) => indicator === "config-file"));
    expect(latest().cards[0].state).toBe("waiting");
  });

  it("the board gives what report gives, on loopback, and a second one says that the port is taken", async () => {
    const space = watching(scout(request));
    const { url } = await space.board("--now", NOW);
    expect(await (await fetch(`${url}/api/board`)).json()).toEqual(await space.json("report", "--now", NOW));
    const second = await space.run("board", "--port", new URL(url).port);
    expect(second).toMatchObject({ code: 2, stderr: expect.stringMatching(/already in use[^]*--port/) });
  });
});

describe("init and doctor", () => {
  it("init makes a workspace that passes, and overwrites nothing", async () => {
    const space = workspace({ config: null });
    expect((await space.json("-C", "new", "init")).created).toContain("foreman.config.json");
    expect(statSync(join(space.dir, "new", "data")).mode & 0o777).toBe(0o700);
    const config = put(join(space.dir, "new", "foreman.config.json"), '{ "port": 1 }');
    expect((await space.json("-C", "new", "init")).created).toEqual([]);
    expect(readFileSync(config, "utf8")).toBe('{ "port": 1 }');
    expect((await space.run("-C", "new", "doctor", "--declared")).code).toBe(0);
  });

  it("doctor reports every failure at once, each source really tried", async () => {
    const space = workspace({ config: { stalMinutes: 5 }, files: { "crews/a.yaml": "bots: 3" } });
    const { calls } = space.simulate({ ...scout(), faults: [{ kind: "asleep" }] });
    expect((await space.run("doctor", "--declared")).code).toBe(1);
    expect(calls()).toEqual([]);
    const { ok, checks } = await space.json("doctor");
    expect(ok).toBe(false);
    expect(checks.filter(({ status }) => status === "fail")).toMatchObject([
      { name: "config", detail: expect.stringContaining("stallMinutes") },
      { name: "crews", detail: expect.stringContaining("a.yaml:1:") },
      { name: "gbot", fix: expect.stringContaining("asleep") },
    ]);
  });

  it("doctor passes on an account that can be read, and fails with none", async () => {
    const space = workspace();
    expect((await space.run("doctor")).code).toBe(1);
    space.simulate(scout(request));
    expect(await space.run("doctor")).toMatchObject({ code: 0, stdout: expect.stringContaining("read 1 bot") });
  });
});
