import { appendFileSync, mkdirSync, openSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { compose } from "../../server/alerts/message.ts";
import { isBlind, shiftFor } from "../../server/alerts/news.ts";
import { lineSchema } from "../../server/model/local-run.ts";
import { follow } from "../../server/monitor/follow.ts";
import { openMonitor } from "../../server/monitor/monitor.ts";
import { runsIn } from "../../server/folds/runs.ts";
import { Ledger } from "../../server/ledger/ledger.ts";
import { shiftSchema } from "../../server/schemas/shift.ts";
import { judge } from "../../server/shift/judge.ts";
import { RunsSource } from "../../server/sources/runs/source.ts";
import { workspaceAt } from "../../server/workspace/workspace.ts";
import { connect } from "../mcp/client.js";
import { until, workspace } from "../support/bin.js";
import { put, scratch } from "../support/scratch.js";
import { CREW, localRuns } from "./local-runs.js";

vi.mock("node:fs", async (original) => {
  const fs = await original();
  return { ...fs, openSync: vi.fn(fs.openSync) };
});

const DONE = "Done. I fixed the parser and all tests pass.";
const DAYS = 24 * 60;

function rig(crew = CREW) {
  const root = scratch({ "foreman.config.json": {}, "crews/night.yaml": crew });
  const open = (options) => openMonitor(workspaceAt(root), { sources: [{ kind: "runs" }], ...options });
  const shift = async (options) => {
    const monitor = await open(options);
    await monitor.refresh();
    return judge(monitor.inputs());
  };
  const card = async (id = "local:builder") => (await shift()).cards.find((each) => each.id === id);
  return { root, open, shift, card, ...localRuns(root) };
}

const gist = ({ state, working, detections }) =>
  [state, working && "working", ...detections.map(({ indicator }) => indicator)].filter(Boolean).join(" ");
const gists = ({ cards }) => Object.fromEntries(cards.map((card) => [card.name, gist(card)]));
const repeat = (run, digests) => digests.forEach((digest) => run.line(2, "tool", "npm test", { digest }));
const pending = (run, minutes) => run.line(minutes, "tool", "npm test", { status: "open" });

describe("a run that began an hour ago", () => {
  // oxfmt-ignore
  it.each([
    ["has not answered", "stopped stall", "running", () => {}],
    ["is at a tool call", "clear working", "running", (run) => pending(run, 1)],
    ["has been at one for long", "stopped stall", "running", (run) => pending(run, 50)],
    ["has been steered by the watchdog", "stopped stall", "running", (run) => (pending(run, 50), run.line(1, "notice", "Go on", { by: "product" }))],
    ["says something and has not ended", "clear working", "running", (run) => run.line(1, "text", DONE)],
    ["asks", "waiting approval-wait", "waiting", (run) => (pending(run, 55), run.ask(55))],
    ["asks, and is steered", "waiting approval-wait", "waiting", (run) => (run.ask(55), run.line(50, "text", "Use tabs", { by: "person" }))],
    ["was just let go on", "clear working", "running", (run) => (run.ask(55), run.ask(1, "answered"))],
    ["was just denied", "clear working", "running", (run) => (run.ask(55), run.ask(1, "dismissed"))],
    ["makes one call with one result", "repeating working loop", "running", (run) => repeat(run, [7, 7, 7])],
    ["makes one call with new results", "clear working", "running", (run) => repeat(run, [7, 8, 9])],
    ["is lost", "stopped stall", "lost", (run) => (pending(run, 0), run.die())],
    ["is lost while it asks", "stopped stall", "lost", (run) => (run.ask(1), run.die())],
    ["is lost and queued again", "clear", "queued", (run) => (run.ask(55), run.step(50, "queued"))],
    ["failed", "stopped stall", "failed", (run) => run.fail(0)],
    ["failed with no line to say so", "stopped stall", "failed", (run) => run.over(0, "failed", { reason: "no disk" })],
    ["was stopped by the watchdog", "stopped stall", "stopped", (run) => (run.line(0, "error", "silent"), run.over(0, "stopped", { cause: "silence" }))],
    ["failed and is queued again", "clear", "queued", (run) => (run.fail(59), run.live(), run.step(50, "queued"))],
    ["failed and was resumed", "clear working", "running", (run) => (run.fail(59), run.live(), run.begin(0, "Go on"))],
    ["failed and is being checked", "stopped stall", "checking", (run) => (run.over(59, "failed", { reason: "no disk" }), run.check(1))],
    ["failed and was cleaned", "clear", "failed", (run) => (run.fail(59), run.step(1, "cleaned"))],
    ["was stopped by a person", "clear", "stopped", (run) => (pending(run, 59), run.line(58, "end", "", { by: "person" }), run.over(58, "stopped", { cause: "person" }))],
    ["ended", "clear", "finished", (run) => run.finish(59)],
    ["ended with a question", "waiting waiting-on-human", "finished", (run) => run.finish(59, "Which branch should I use?")],
    ["ended with a question and was cleaned", "clear", "finished", (run) => (run.finish(59, "Which branch should I use?"), run.step(1, "cleaned"))],
    ["says that it is done", "flagged unverified-claim", "finished", (run) => run.finish(59, DONE)],
    ["says so, and a checker disagrees", "flagged unverified-claim", "needs-attention", (run) => (run.finish(59, DONE), run.check(9).verdict(8, "needs-attention"))],
    ["says so, and is approved", "clear", "approve", (run) => (run.finish(59, DONE), run.check(9).verdict(8, "approve"))],
    ["says so, and was merged", "clear", "merged", (run) => (run.finish(59, DONE), run.step(1, "merged"))],
  ])("and %s reads %s", async (_, expected, state, play) => {
    const { start, shift } = rig();
    play(start("r-1", 60));
    const judged = await shift();
    const card = judged.cards.find(({ id }) => id === "local:builder");
    expect([gist(card), card.runs.map((run) => run.state)]).toEqual([expected, [state]]);
    expect(shiftSchema.safeParse(judged).error).toBeUndefined();
  });
});

describe("a member's card", () => {
  it("has its declaration, the request's line and the commands that answer it", async () => {
    const { start, shift } = rig();
    const run = start("r-1", 3 * DAYS);
    run.ask(3 * DAYS);
    const { cards, notes, sources } = await shift();
    expect({ notes, sources }).toMatchObject({ notes: [], sources: [{ kind: "runs", status: "fresh" }] });
    expect(cards).toMatchObject([{ id: "local:builder", name: "Builder", crew: "night", agent: "codex" }]);
    expect(cards[0].detections).toMatchObject([
      {
        command: "npm install",
        expiresAt: undefined,
        whatToDo: "Answer it with `foreman run approve r-1` or `foreman run deny r-1`.",
        evidence: [{ speaker: "Builder", path: run.path, line: 2 }],
      },
    ]);
    expect(cards[0].unchecked.map(({ indicator }) => indicator).join(" ")).toBe(
      "silent-bot handoff-drop roster-drift quota-burn vm-collision silent-routine",
    );
  });

  it("is no stall while it is queued, and cites the ledger when it is lost there", async () => {
    const { queue, card, root } = rig();
    const run = queue("r-1", 600);
    expect(gist(await card())).toBe("clear");
    run.die();
    expect((await card()).detections).toMatchObject([
      {
        whatToDo: expect.stringContaining("`foreman run resume r-1`"),
        evidence: [{ path: join(root, "data", "audit.jsonl"), line: 2 }],
      },
    ]);
  });

  it("cites the last line of a lost run as it was written", async () => {
    const { start, card } = rig();
    const run = start("r-1", 9);
    pending(run, 8);
    run.die();
    expect((await card()).detections[0].evidence).toMatchObject([{ quote: "npm test", path: run.path, line: 2 }]);
  });

  it("follows its thresholds, its ignore and an earlier name", async () => {
    const tuned = "name: Maker, previously: [Builder], thresholds: { stallMinutes: 90 }, ignore: [loop]";
    const { start, shift } = rig(CREW.replace("name: Builder", tuned));
    const run = start("r-1", 60);
    for (const minutes of [59, 58, 57]) run.line(minutes, "tool", "npm test", { digest: 7 });
    expect(gists(await shift())).toEqual({ Maker: "clear working" });
  });

  it("is not quiet when idle, and is gone once its runs have left the shift", async () => {
    const { start, shift } = rig();
    const old = start("r-1", 2 * DAYS, { name: "Former" });
    old.fail(2 * DAYS);
    start("r-2", 20 * 60).finish(20 * 60);
    old.step(1, "cleaned");
    expect(gists(await shift())).toEqual({ Builder: "clear" });
  });

  it("masks what a line left unmasked", async () => {
    const { start, shift } = rig();
    const secret = `ghp_${"a1B2".repeat(9)}`;
    start("r-1", 9).line(8, "approval", `\x1b[31mUse ${secret}`, { status: "open", command: `login ${secret}` });
    const text = JSON.stringify(await shift());
    expect(text).toContain("Needs approval");
    expect(text).not.toMatch(/a1B2a1B2|u001b/);
  });
});

describe("several runs of one member", () => {
  it("have cards of their own where they overlap, and one budget", async () => {
    const { start, shift } = rig(CREW.replace("agent: codex", "agent: codex, agent_budget: 2"));
    const [first, second] = [start("r-1", 10), start("r-2", 9)];
    first.ask(8);
    second.line(7, "text", "Use tabs", { by: "person" });
    second.finish(6);
    const judged = await shift();
    expect(gists(judged)).toEqual({ Builder: "waiting approval-wait quota-burn", "Builder (r-2)": "clear" });
    expect(judged.cards.map(({ id, crew, runs }) => [id, crew, runs.map(({ run }) => run)])).toEqual([
      ["local:builder", "night", ["r-1"]],
      ["local:builder/r-2", "night", ["r-2"]],
    ]);
  });

  it("lose that card once the run is merged", async () => {
    const { start, shift } = rig();
    const [first, second] = [start("r-1", 10), start("r-2", 9)];
    first.ask(8);
    second.finish(6);
    second.step(5, "merged");
    expect(gists(await shift())).toEqual({ Builder: "waiting approval-wait" });
  });

  it("share a card in turn, and a later one ends neither a failure nor a loss", async () => {
    const { queue, shift } = rig();
    const [failed, lost, last] = ["r-1", "r-2", "r-3"].map((run) => queue(run, 60));
    failed.begin(59).fail(58);
    lost.begin(57).ask(56);
    lost.die();
    last.begin(55).finish(54);
    const { cards } = await shift();
    expect(cards.map(({ detections }) => detections.map(({ summary }) => summary))).toEqual([
      ["Its run r-1 broke off: “401 Unauthorized”", "Its run r-2 broke off: its supervisor died"],
    ]);
  });

  it("give no card to one that is stopped in the queue", async () => {
    const { start, queue, shift } = rig();
    start("r-1", 10);
    queue("r-2", 9).over(8, "stopped", { cause: "person" });
    expect(gists(await shift())).toEqual({ Builder: "clear working" });
  });

  it("keep a request open when an earlier one is cleaned", async () => {
    const { start, card } = rig();
    const first = start("r-1", 60);
    first.finish(59);
    start("r-2", 10).ask(9);
    first.step(1, "cleaned");
    expect(gist(await card())).toBe("waiting approval-wait");
  });

  it("are each approved by themselves", async () => {
    const { start, card } = rig();
    start("r-1", 60).finish(59, DONE);
    const second = start("r-2", 50);
    second.finish(49, DONE);
    second.check(9).verdict(8, "approve");
    expect((await card()).detections).toMatchObject([{ whatToDo: "Have a checker grade it: `foreman verify r-1`." }]);
  });
});

describe("a local checker", () => {
  it.each([
    ["at work", "clear working", () => {}],
    ["that answered", "clear", (check) => (check.line(1, "text", `${DONE} Why tabs?`), check.verdict(1, "approve"))],
    ["whose verify died", "stopped stall", (_, run) => run.die()],
    ["that failed", "stopped stall", (check) => (check.line(1, "error", "500"), check.verdict(1, "Partial"))],
    ["that failed, and is asked again", "clear", (check, run) => (check.line(1, "error", "500"), run.check(0))],
  ])("%s reads %s", async (_, expected, play) => {
    const { start, shift } = rig();
    const run = start("r-1", 60);
    run.finish(59);
    const check = run.check(2);
    check.line(2, "text", "review: token", { by: "person" });
    play(check, run);
    expect(gists(await shift())).toEqual({ Builder: "clear", Critic: expected });
  });
});

describe("reading", () => {
  it("replays an earlier moment, at which no run is lost", async () => {
    const { start, shift, ago } = rig();
    const run = start("r-1", 60);
    run.ask(55);
    run.ask(40, "answered");
    run.die();
    const at = async (minutes) => gists(await shift({ now: Date.parse(ago(minutes)) })).Builder;
    expect([await at(61), await at(58), await at(50), await at(39)]).toEqual([
      undefined,
      "clear working",
      "waiting approval-wait",
      "clear working",
    ]);
  });

  it("opens no run outside the shift, parses no line twice, and waits for half a line", async () => {
    const { start, open, ago } = rig();
    const old = start("r-1", 2 * DAYS);
    old.finish(2 * DAYS);
    const run = start("r-2", 5);
    const parse = vi.spyOn(lineSchema, "safeParse");
    onTestFinished(() => parse.mockRestore());
    const monitor = await open();
    const look = () => [gists(judge(monitor.inputs())).Builder, parse.mock.calls.length];
    const line = JSON.stringify({
      version: 1,
      id: "a",
      at: ago(1),
      kind: "approval",
      status: "open",
      by: "bot",
      text: "",
    });
    expect(look()).toEqual(["clear working", 1]);
    appendFileSync(run.path, line.slice(0, 30));
    expect(look()).toEqual(["clear working", 1]);
    appendFileSync(run.path, `${line.slice(30)}\n`);
    expect(look()).toEqual(["waiting approval-wait", 2]);
    const opened = vi.mocked(openSync).mock.calls.map(([path]) => path);
    expect([opened.includes(run.path), opened.includes(old.path)]).toEqual([true, false]);
  });

  it("joins the two files of a transcript that has rolled over", async () => {
    const { start, card } = rig();
    const run = start("r-1", 9);
    run.ask(8);
    const older = run.path.replace(".jsonl", ".1.jsonl");
    renameSync(run.path, older);
    expect((await card()).detections[0].evidence).toMatchObject([{ path: older, line: 2 }]);
    run.ask(1, "answered");
    expect(gist(await card())).toBe("clear working");
  });

  it.each([
    ["is missing", (path) => rmSync(path)],
    ["is a folder", (path) => (rmSync(path), mkdirSync(path))],
    ["is of a later version", (path) => appendFileSync(path, '{"version":2}\n')],
  ])("calls a card unknown if its transcript %s", async (_, harm) => {
    const { start, card } = rig();
    const run = start("r-1", 9);
    run.finish(8);
    harm(run.path);
    expect(gist(await card())).toBe("unknown");
  });

  it("fails on a broken ledger", async () => {
    const { start, shift, root } = rig();
    start("r-1", 9).finish(8);
    put(join(root, "data", "audit.jsonl"), "{}\n{}\n");
    expect(await shift()).toMatchObject({ cards: [], sources: [{ kind: "runs", status: "failed" }] });
  });

  it("does not take a supervisor that has just ended for a dead one", () => {
    const { start, root } = rig();
    const dataDir = join(root, "data");
    const run = start("r-1", 9);
    const read = () => runsIn(new Ledger(dataDir).peek().rows);
    const before = [read()];
    run.finish(0);
    const { sessions } = new RunsSource(dataDir, () => before.pop() ?? read()).observe([], 0, Infinity);
    expect(sessions[0].agent.member.runs).toMatchObject([{ state: "finished" }]);
  });

  it("tells a follower of a new line and of a death, which change no row", async () => {
    const { start, open } = rig();
    const run = start("r-1", 9);
    const monitor = await open();
    const following = follow(monitor);
    onTestFinished(() => following.stop());
    await following.ready;
    let shown;
    following.subscribe(() => (shown = gists(judge(monitor.inputs())).Builder));
    run.line(1, "approval", "Install", { status: "open" });
    await expect.poll(() => shown, { timeout: 10_000 }).toBe("waiting approval-wait");
    run.die();
    await expect.poll(() => shown, { timeout: 10_000 }).toBe("stopped stall");
  });
});

it("alerts a destination that hears of no local session, and hides no blindness to the account", async () => {
  const { start, shift } = rig();
  start("r-1", 9).ask(8);
  const destination = { type: "slack" };
  const heard = shiftFor(destination, await shift());
  const news = [{ kind: "worse", id: "local:builder", state: "waiting" }];
  expect(compose(news, heard, destination).text).toContain("`foreman run approve r-1`");
  expect(isBlind(heard)).toBe(false);
  expect(isBlind({ sources: [...heard.sources, { kind: "gbot", status: "failed" }] })).toBe(true);
});

describe("the built bin, with no gbot", () => {
  const crewed = (config) => workspace({ config, files: { "crews/night.yaml": CREW } });
  const names = ({ cards }) => cards.map(({ name }) => name);

  it("finds runs by itself, whatever hides sessions, unless other sources are named", async () => {
    const space = crewed({ localSessions: false });
    expect((await space.run("report")).stderr).toContain("found no source");
    expect((await space.run("report", "--source", "runs")).stderr).toContain("no local run that was active");
    localRuns(space.dir).start("r-1", 9).die();
    for (const format of [[], ["--markdown"]]) {
      const { code, stdout } = await space.run("report", "--no-local", ...format);
      expect(code).toBe(0);
      expect(stdout).toContain("`foreman run resume r-1`");
      expect(stdout).toMatch(/r-1:`? lost/);
    }
    expect(names(await space.json("report", "--source", "claude"))).toEqual([]);
    expect((await space.run("report", "--source", "runs:x")).stderr).toContain("takes no path");
  });

  it("finds runs that begin after the board did", async () => {
    const space = crewed();
    const { url } = await space.board();
    const board = async () => (await fetch(`${url}/api/board`)).json();
    expect((await board()).sources).toEqual([]);
    localRuns(space.dir).start("r-1", 9).ask(8);
    await until(async () => gists(await board()).Builder === "waiting approval-wait");
  });

  it("tells an MCP client of a lost run, what was said in it, and what to do", async () => {
    const space = crewed();
    const run = localRuns(space.dir).start("r-1", 9);
    const { call } = await connect(space);
    expect((await call("list_runs")).runs).toMatchObject([{ state: "running" }]);
    run.die();
    expect(await call("get_run", { run: "r-1" })).toMatchObject({
      state: "lost",
      evidence: [{ speaker: "you", quote: "Mend the parser", path: run.path, line: 1 }],
    });
    expect((await call("get_bot", { bot: "builder" })).detections[0].whatToDo).toContain("foreman run resume r-1");
  });

  it("finds them under --demo", async () => {
    const space = workspace();
    await space.run("--demo", "report");
    localRuns(join(space.home, ".cache", "foreman", "demo")).start("r-1", 9, { name: "Joiner" });
    expect(names(await space.json("--demo", "report"))).toContain("Joiner");
  });

  it("makes no second card of a run's own session, or of its checker's", async () => {
    const space = crewed();
    const { start, ago } = localRuns(space.dir);
    const run = start("r-1", 9);
    run.step(8, "running", { session: "named" });
    const { worktree } = run;
    const places = { own: worktree, check: `${worktree}.check`, named: "/elsewhere", other: `${worktree}0` };
    for (const [id, cwd] of Object.entries(places)) {
      const row = { type: "user", timestamp: ago(5), cwd, message: { content: id } };
      put(join(space.home, ".claude", "projects", "x", `${id}.jsonl`), `${JSON.stringify(row)}\n`);
    }
    expect(names(await space.json("report")).toSorted()).toEqual(["Builder", "r-10: other"]);
  });
});
