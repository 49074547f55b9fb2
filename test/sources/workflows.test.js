import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { compose } from "../../server/alerts/message.ts";
import { takeLock } from "../../server/files/lock.ts";
import { openMonitor } from "../../server/monitor/monitor.ts";
import { shiftSchema } from "../../server/schemas/shift.ts";
import { judge } from "../../server/shift/judge.ts";
import { workflowLock, workflowsDir } from "../../server/folds/workflow-lock.ts";
import { workspaceAt } from "../../server/workspace/workspace.ts";
import { workspace } from "../support/bin.js";
import { scratch } from "../support/scratch.js";
import { CREW, localRuns } from "./local-runs.js";

const WEEK = 7 * 24 * 60;
const CARD = "workflow:w-1";

/** A workflow that began `minutes` ago, and that nothing holds. */
function rig(minutes, root = scratch({ "foreman.config.json": {}, "crews/night.yaml": CREW })) {
  const runs = localRuns(root);
  const row = (when, type, more) => runs.row(when, { type: `workflow-${type}`, workflow: "w-1", ...more });
  row(minutes, "started", { name: "feature", request: "Add search", phases: ["plan", "build"], blob: "b" });
  const open = (options) => openMonitor(workspaceAt(root), { sources: [{ kind: "runs" }], ...options });
  const shift = async (options) => judge((await open(options)).inputs());
  return {
    ...runs,
    row,
    open,
    shift,
    card: async (id = CARD, options = {}) => (await shift(options)).cards.find((each) => each.id === id),
    gate: (kind, when, more) =>
      row(when, "gate", { phase: "plan", gate: "g1", kind, summary: "Why", blob: "b", ...more }),
    decide: (decision, when) => row(when, "decision", { gate: "g1", decision }),
    attempt: (run, when) => (row(when, "attempt", { phase: "plan", run }), runs.start(run, when)),
    hold() {
      mkdirSync(workflowsDir(join(root, "data")), { recursive: true });
      let release = takeLock(workflowLock(join(root, "data"), "w-1"));
      const letGo = () => {
        release?.();
        release = undefined;
      };
      onTestFinished(letGo);
      return letGo;
    },
  };
}

const gist = (card) =>
  card &&
  [card.state, card.working && "working", ...card.detections.map(({ indicator }) => indicator)]
    .filter(Boolean)
    .join(" ");
const passAll = (flow, when) => ["plan", "build"].forEach((phase) => flow.row(when, "passed", { phase }));

// oxfmt-ignore
it.each([
  ["is running", "clear working", undefined, (flow) => flow.hold()],
  ["needs approval", "waiting waiting-on-human", "approve w-1 --gate g1", (flow) => flow.gate("approval", WEEK)],
  ["has questions", "waiting waiting-on-human", "answer w-1 ANSWERS --gate g1", (flow) => flow.gate("approval", WEEK, { questions: 2 })],
  ["needs consent", "waiting waiting-on-human", "approve w-1 --gate g1", (flow) => flow.gate("consent", WEEK)],
  ["needs attention", "waiting waiting-on-human", "retry w-1 --gate g1", (flow) => flow.gate("attention", WEEK)],
  ["failed", "stopped stall", "retry w-1 --gate g1", (flow) => flow.gate("failed", WEEK)],
  ["was interrupted", "stopped stall", "retry w-1", () => {}],
  ["was approved and interrupted", "stopped stall", "retry w-1", (flow) => (flow.gate("approval", WEEK), flow.decide("approve", 90))],
  ["was approved", "clear working", undefined, (flow) => (flow.gate("approval", WEEK), flow.decide("approve", 90), flow.hold())],
  ["failed and is retried", "clear working", undefined, (flow) => (flow.gate("failed", WEEK), flow.decide("retry", 90), flow.hold())],
  ["failed and was cancelled", "clear", undefined, (flow) => (flow.gate("failed", WEEK), flow.row(1, "cancelled"))],
  ["was cancelled at a gate", "clear", undefined, (flow) => (flow.gate("approval", WEEK), flow.row(1, "cancelled"))],
  ["is done", "clear", undefined, (flow) => passAll(flow, 1)],
  ["was done before the shift", undefined, undefined, (flow) => passAll(flow, WEEK)],
])("a workflow of last week that %s reads %s", async (_, expected, command, act) => {
  const flow = rig(WEEK);
  act(flow);
  const card = await flow.card();
  expect(gist(card)).toBe(expected);
  expect(/`foreman workflow (?!show)(.*?)`/.exec(card?.detections[0]?.whatToDo)?.[1]).toBe(command);
});

it("names the phase and the artifact, cites the ledger, and alerts", async () => {
  const flow = rig(60);
  flow.gate("approval", 50, { artifact: "specs/001-search/plan.md" });
  const shift = shiftSchema.parse(await flow.shift());
  const summary = "Phase plan needs your approval of specs/001-search/plan.md";
  const evidence = [{ speaker: "foreman", path: expect.stringMatching(/audit\.jsonl$/), line: 2 }];
  expect(shift.cards).toMatchObject([{ since: flow.ago(50), detections: [{ summary, evidence }] }]);
  const { text } = compose([{ kind: "digest" }], shift, {});
  for (const words of [summary, "foreman workflow approve w-1 --gate g1"]) expect(text).toContain(words);
});

it("replays an earlier moment, and keeps an answered gate as an incident", async () => {
  const flow = rig(60);
  flow.gate("approval", 50);
  flow.decide("approve", 40);
  const at = async (minutes) => gist(await flow.card(CARD, { now: Date.parse(flow.ago(minutes)) }));
  expect([await at(70), await at(45), await at(5)]).toEqual([undefined, "waiting waiting-on-human", "clear working"]);
  expect((await flow.shift()).incidents).toContainEqual(
    expect.objectContaining({ state: "waiting", from: flow.ago(50), to: flow.ago(40), ended: true }),
  );
});

it("notices that its process has died, which changes no file", async () => {
  const flow = rig(1);
  const letGo = flow.hold();
  const { runs } = await flow.open();
  runs.refresh();
  expect(runs.refresh()).toBe(false);
  letGo();
  expect(runs.refresh()).toBe(true);
});

it("is found in a workspace with no local run", async () => {
  const space = workspace();
  rig(60, space.dir).gate("attention", 50);
  expect((await space.json("report")).cards).toMatchObject([{ id: CARD, state: "waiting" }]);
});

it("advises a command that works as it is typed, under --demo", async () => {
  const space = workspace();
  await space.run("--demo", "workflow", "start", "feature", "Add search");
  const advice = async () => {
    const { cards } = await space.json("--demo", "report");
    return cards.find(({ agent }) => agent === "workflow").detections[0];
  };
  const [, command] = /`foreman ([^`]* approve [^`]*)`/.exec((await advice()).whatToDo);
  await space.run(...command.split(" "));
  expect((await advice()).summary).toBe("Phase plan needs your approval of specs/001-search/plan.md");
});

describe("the member of a workflow's run", () => {
  // oxfmt-ignore
  it.each([
    ["ended with a question", "clear", (run) => run.finish(59, "Which branch should I use?")],
    ["says that it is done", "clear", (run) => run.finish(59, "Done. All tests pass.")],
    ["failed", "clear", (run) => run.fail(59)],
    ["is lost", "clear", (run) => run.die()],
    ["asks", "waiting approval-wait", (run) => run.ask(59)],
    ["is silent", "stopped stall", () => {}],
    ["failed and was replaced", "clear working", (run, flow) => (run.fail(59), flow.attempt("r-2", 1))],
    ["fails when it is resumed after the workflow", "stopped stall", (run, flow) => (run.fail(59), flow.row(9, "cancelled"), run.begin(5).fail(4))],
  ])("that %s reads %s", async (_, expected, act) => {
    const flow = rig(60);
    act(flow.attempt("r-1", 60), flow);
    expect(gist(await flow.card("local:builder"))).toBe(expected);
  });

  it("leaves the board though the run was lost", async () => {
    const flow = rig(WEEK);
    flow.attempt("r-1", WEEK).die();
    expect((await flow.shift()).cards.map(({ id }) => id)).toEqual([CARD]);
  });
});
