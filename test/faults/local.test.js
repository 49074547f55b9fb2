// Local runs and workflows, with real git and the scripted agent.
/* oxlint-disable vitest/no-standalone-expect -- `survives` calls these from its test */
import { expect, test } from "vitest";
import { unsettledEffects } from "../../server/ledger/effects.ts";
import { localCrew, writes } from "../support/local.js";
import { isRunning } from "../support/processes.js";
import { giving, rowsOf, survives, under } from "./trial.js";

const inState = async (space, wanted) => (await rowsOf(space, "run-state")).filter(({ state }) => state === wanted);

survives("a local run", () => {
  const space = localCrew();
  const runs = async () => (await rowsOf(space, "run-started")).map(({ run }) => run);
  const onRun =
    (...words) =>
    async ({ run }) =>
      run(...words, (await runs())[0]);
  const worktrees = () => space.git("worktree", "list").split("\n").length - 1;
  const liveAgents = () =>
    ["builder", "reviewer"].flatMap((name) => space.heard(name, "initialize")).filter(({ pid }) => isRunning(pid));
  const dispatch = giving("dispatch", "builder", "Make the file", "--no-spec");
  return [
    {
      name: "dispatch to a local member",
      give: dispatch,
      async again() {
        if ((await runs()).length === 0) return dispatch(space);
        return (await inState(space, "finished")).length > 0 ? { code: 0 } : onRun("run", "resume")(space);
      },
      async isDone(times) {
        const finished = await inState(space, "finished");
        expect([(await runs()).length, finished.length, liveAgents()]).toEqual([times, times, []]);
        for (const { head } of finished) expect(space.git("show", `${String(head)}:made.txt`)).toBe("made");
      },
    },
    {
      name: "verify by a local checker",
      give: onRun("verify"),
      isRefusedTwice: true,
      async isDone() {
        expect([(await rowsOf(space, "verdict")).at(-1).verdict, worktrees(), liveAgents()]).toEqual([
          "approve",
          1,
          [],
        ]);
      },
    },
    {
      name: "run merge",
      give: onRun("run", "merge"),
      isRefusedTwice: true,
      async isDone() {
        expect([space.read("made.txt"), space.git("rev-list", "--count", "main")]).toEqual(["made\n", "2"]);
        expect([(await inState(space, "merged")).length, unsettledEffects(await rowsOf(space))]).toEqual([1, []]);
        expect(space.git("status", "--porcelain", "--untracked-files=no")).toBe("");
      },
    },
    {
      name: "run clean",
      give: onRun("run", "clean"),
      isRefusedTwice: true,
      async isDone() {
        expect([(await inState(space, "cleaned")).length, worktrees(), space.git("branch")]).toEqual([1, 0, "* main"]);
      },
    },
  ].map((scene) => ({ space, ...scene }));
});

test("a local run whose first rows were torn apart is lost, and not taken for a sent message", async () => {
  const space = localCrew();
  const dispatch = giving("dispatch", "builder", "Make the file", "--no-spec");
  await space.run("gate", "builder", "--service", "mail", "--scope", "read");
  await dispatch(under(space, { kind: "kill", at: 0, only: "appendFileSync", share: 0.99 }));
  expect((await space.json("run", "list")).runs).toMatchObject([{ state: "lost" }]);
});

const PHASES = [
  { name: "plan", bot: "builder", prompt: "Plan this: {{request}}", artifact: "plan.md", approval: true },
  { name: "build", bot: "builder", prompt: "Carry out plan.md." },
];

survives("a workflow", () => {
  const turns = [{ when: "Carry out", steps: [writes("built.txt")] }, { steps: [writes("plan.md")] }];
  const space = localCrew({ builder: { turns }, files: { "crews/workflows/ship.yaml": { phases: PHASES } } });
  const count = async (type) => (await rowsOf(space, type)).length;
  const id = async () => String((await rowsOf(space, "workflow-started"))[0].workflow);
  const listed = async () => (await space.json("workflow", "list")).workflows;
  /** A run that failed is followed by a new one. One that was only cut short is resumed. */
  const unfailed = async () =>
    (await count("run-started")) - new Set((await inState(space, "failed")).map(({ run }) => run)).size;
  const isBlocked = async () => (await rowsOf(space)).at(-1)?.kind === "attention";
  /** It exits 0 at any gate that waits, but one that names an obstacle does not claim that the work is done. */
  const unblocked = async (running) => ({ ...(await running), ...((await isBlocked()) && { code: 1 }) });
  /** A command whose row is in the ledger is not given again: the workflow is carried on. */
  const carryingOn = (type, give) => async () => {
    if ((await count(type)) === 0) return give(space);
    const isHeldUp = (await listed())[0].status === "failed" || (await isBlocked());
    return isHeldUp ? space.run("workflow", "retry", await id()) : { code: 0 };
  };
  const start = ({ run }) => unblocked(run("workflow", "start", "ship", "a greeting"));
  const approve = async ({ run }) => unblocked(run("workflow", "approve", await id()));
  return [
    {
      name: "workflow start",
      give: start,
      again: carryingOn("workflow-started", start),
      async isDone(times) {
        expect(await listed()).toMatchObject(Array(times).fill({ status: "waiting", phase: "plan" }));
        const gates = (await rowsOf(space, "workflow-gate")).filter(({ kind }) => kind === "approval");
        expect([await unfailed(), gates.length]).toEqual([times, times]);
      },
    },
    {
      name: "workflow approve",
      give: approve,
      again: carryingOn("workflow-decision", approve),
      isRefusedTwice: true,
      async isDone() {
        const workflows = await listed();
        expect(workflows, JSON.stringify(workflows)).toMatchObject([{ status: "done" }]);
        const approvals = (await rowsOf(space, "workflow-decision")).filter(({ decision }) => decision === "approve");
        expect([approvals.length, await unfailed()]).toEqual([1, 2]);
        expect(space.git("ls-tree", "--name-only", `foreman/${await id()}`)).toMatch(/built\.txt[^]*plan\.md/);
      },
    },
  ].map((scene) => ({ space, ...scene }));
});
