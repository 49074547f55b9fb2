import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { until } from "../support/bin.js";
import { APPROVES, writes } from "../support/local.js";
import { isRunning } from "../support/processes.js";
import { put } from "../support/scratch.js";
import { BUILD, PLAN, SCOUT, TURNS, crewWith, refusal } from "../support/workflow.js";

describe("a workflow", () => {
  it("stops at its gate, shows on the board, keeps its definition, and builds on one branch", async () => {
    const crew = crewWith([PLAN, BUILD]);
    const { id, ...started } = await crew.go();
    expect(started).toMatchObject({
      status: "waiting",
      phase: "plan",
      gate: { artifact: "plan.md", text: "the plan" },
    });
    const [card] = (await crew.json("report")).cards;
    expect(card.state).toBe("waiting");
    expect(JSON.stringify(card)).toMatch(new RegExp(`plan\\.md[^]*workflow approve ${id}`));

    put(join(crew.dir, "crews/workflows/ship.yaml"), "not: [a workflow");
    expect(await crew.flow("approve", id)).toMatchObject({ status: "done", phase: "build" });
    expect(crew.git("ls-tree", "--name-only", `foreman/${id}`)).toMatch(/built.txt[^]*plan.md/);
    expect(crew.heard("reviewer")[0].prompt).toMatch(/Carry out plan.md[^]*a greeting/);
    expect([crew.git("rev-list", "--count", "main"), crew.git("worktree", "list").split("\n").length]).toEqual([
      "1",
      1,
    ]);
    expect(await crew.run("workflow", "approve", id)).toMatchObject(refusal("is done"));
  });

  it("takes a rejection's note back into the phase, and an old gate's approval does nothing", async () => {
    const crew = crewWith([PLAN, BUILD]);
    const { id, gate } = await crew.go();
    expect(await crew.flow("reject", id, "Make it shorter")).toMatchObject({ status: "waiting", phase: "plan" });
    await crew.flow("reject", id, "--note", "And in French");
    expect(crew.heard("builder")[2].prompt).toMatch(/Make it shorter[^]*And in French/);
    expect(await crew.run("workflow", "approve", id, "--gate", gate.id)).toMatchObject(refusal("closed"));
  });

  it("counts two approvals at once as one", async () => {
    const crew = crewWith([PLAN, { ...BUILD, approval: true }]);
    const { id } = await crew.go();
    const codes = (await Promise.all([1, 2].map(() => crew.run("workflow", "approve", id)))).map(({ code }) => code);
    expect(codes.toSorted((a, b) => a - b)).toEqual([0, 1]);
    expect(await crew.flow("show", id)).toMatchObject({ status: "waiting", phase: "build" });
  });

  it("approves only the artifact that it showed", async () => {
    const crew = crewWith([PLAN, BUILD]);
    const { id, gate } = await crew.go();
    put(gate.path, "another plan\n");
    expect(await crew.run("workflow", "approve", id)).toMatchObject(refusal("has changed"));
    expect((await crew.flow("show", id)).gate.text).toBe("another plan");
    await crew.flow("approve", id);
    expect(crew.git("show", `foreman/${id}:plan.md`)).toBe("another plan");
  });

  it.each([
    ["is missing", {}, [{ say: "Done." }], "did not write"],
    ["was there before", { "plan.md": "old" }, [{ say: "Done." }], "from before"],
    ["is empty", {}, [writes("plan.md", "")], "empty"],
    ["git ignores", { ".gitignore": "plan.md" }, [writes("plan.md")], "ignores"],
    ["comes with a change to foreman's files", {}, [writes("plan.md"), writes("spec.json")], "out of bounds"],
  ])("fails on an artifact that %s", async (_, files, steps, words) => {
    const crew = crewWith([PLAN], { files, turns: [{ steps }] });
    const { code, stdout } = await crew.run("workflow", "start", "ship", "a greeting", "--json");
    expect({ code, ...JSON.parse(stdout) }).toMatchObject({
      code: 1,
      status: "failed",
      reason: expect.stringContaining(words),
    });
  });

  it("retries as often as the phase says, and again when a person does", async () => {
    const crew = crewWith([{ ...PLAN, retries: 1 }], { turns: [{ times: 3, steps: [] }, ...TURNS] });
    const { id, status } = await crew.go();
    expect([status, crew.heard("builder").length]).toEqual(["failed", 2]);
    expect(crew.heard("builder")[1].prompt).toContain("did not write plan.md");
    expect((await crew.flow("retry", id)).status).toBe("waiting");
  });

  it("only checks again after a Partial", async () => {
    const crew = crewWith([BUILD], {
      reviewer: { turns: [{ times: 1, steps: [{ say: "Looks fine." }] }, { steps: APPROVES }] },
    });
    const { id, status } = await crew.go();
    expect([status, (await crew.flow("retry", id)).status, crew.heard("builder").length]).toEqual([
      "failed",
      "done",
      1,
    ]);
  });

  it.each([
    ["fail", "failed"],
    ["attention", "waiting"],
  ])("on a stall does as told: %s", async (told, status) => {
    const crew = crewWith([{ ...PLAN, approval: false, timeout_minutes: 0.03, on_stall: told }], {
      turns: [{ when: "A person says:\nTry less", steps: [writes("plan.md")] }, { steps: [{ wait: true }] }],
    });
    const stalled = await crew.go();
    expect(stalled).toMatchObject({ status, reason: expect.stringContaining("deadline") });
    expect((await crew.run("workflow", "approve", stalled.id)).code).toBe(1);
    expect((await crew.flow("answer", stalled.id, "Try less")).status).toBe("done");
  });

  it("gives a failed phase to another bot, but not to its checker", async () => {
    const crew = crewWith([BUILD], {
      turns: [{ steps: [{ fail: "Authentication required", code: -32_000 }] }],
      more: ["spare"],
    });
    crew.script("spare", [writes("built.txt")]);
    const { id } = await crew.go();
    expect((await crew.run("workflow", "assign", id, "reviewer")).code).toBe(1);
    expect(await crew.flow("assign", id, "Spare")).toMatchObject({
      status: "done",
      phases: [{ runs: [{ bot: "builder" }, { bot: "spare" }] }],
    });
  });

  it("is cancelled while it runs, for good", async () => {
    const crew = crewWith([{ ...BUILD, retries: 3 }], { turns: [{ steps: [{ wait: true }] }] });
    const { id, status } = await crew.go("--detach");
    await until(() => crew.heard("builder").length);
    expect(await crew.run("workflow", "retry", id)).toMatchObject(refusal("another foreman"));
    expect([status, (await crew.flow("cancel", id)).cause]).toEqual(["running", "cancelled"]);
    expect(crew.heard("builder").map(({ pid }) => isRunning(pid))).toEqual([false]);
    expect(await crew.run("workflow", "retry", id)).toMatchObject(refusal("cancelled"));
  });

  it("refuses before it starts: an irreversible request, a missing agent, an unknown name", async () => {
    const crew = crewWith([PLAN, BUILD], { members: { reviewer: { agent: "opencode", command: undefined } } });
    expect((await crew.run("workflow", "start", "ship", "a greeting")).stderr).toContain("opencode");
    expect((await crew.run("workflow", "start", "shipp", "a greeting")).stderr).toContain("ship");
    expect(crew.rows()).toEqual([]);
    const other = crewWith([PLAN]);
    expect(await other.run("workflow", "start", "ship", "Drop the production database.")).toMatchObject(
      refusal("--approve"),
    );
    expect((await other.flow("start", "ship", "Drop the production database.", "--approve")).gate.kind).toBe(
      "approval",
    );
  });

  it("has a hosted bot take a phase, and hands its reply on", async () => {
    const crew = crewWith([{ name: "research", bot: "Scout", prompt: "Look into {{request}}", approval: true }, BUILD]);
    const { calls } = crew.simulate(SCOUT);
    const { id, gate } = await crew.go();
    expect(gate.text).toContain("simulated reply");
    expect((await crew.flow("approve", id)).status).toBe("done");
    expect(crew.heard("builder")[0].prompt).toMatch(/^> Done. This is a simulated reply/m);
    expect(calls().filter(({ argv }) => argv.includes("send"))).toHaveLength(1);
  });

  it("sends a hosted bot that is slow nothing twice", async () => {
    const crew = crewWith([
      { name: "research", bot: "Scout", prompt: "Look into {{request}}", timeout_minutes: 0.005, retries: 2 },
    ]);
    const { calls } = crew.simulate({ ...SCOUT, botsReply: false });
    const { id } = await crew.go();
    expect(await crew.flow("retry", id)).toMatchObject({
      status: "failed",
      reason: expect.stringContaining("no result"),
    });
    expect(calls().filter(({ argv }) => argv.includes("send"))).toHaveLength(1);
  });
});

describe("a list of tasks", () => {
  const LIST = { name: "do", bot: "builder", tasks: "tasks.md" };
  const task = (id, ...steps) => ({ when: `^run: \\S+\\n\\n${id}`, steps });

  it("does a task again that is in conflict with its neighbour", async () => {
    const files = { "tasks.md": "- [ ] T001 [P] One\n- [ ] T002 [P] Two\n" };
    const crew = crewWith([{ ...LIST, retries: 1 }], {
      files,
      turns: [task("T001", writes("same.txt", "one")), task("T002", writes("same.txt", "two"))],
    });
    expect((await crew.go()).status).toBe("done");
    expect(crew.heard("builder").map(({ prompt }) => prompt.includes("in conflict"))).toEqual([false, false, true]);
  });

  it("brings one that keeps failing to a person, and holds back what follows", async () => {
    const files = { "tasks.md": "- [ ] T001 [P] One\n- [ ] T002 [P] Two\n- [ ] T003 Three\n" };
    const turns = [task("T001", writes("1")), { when: "Try harder", steps: [writes("2")] }, task("T003", writes("3"))];
    const crew = crewWith([LIST], { files, turns });
    const { id, ...halted } = await crew.go();
    expect(halted).toMatchObject({ status: "waiting", gate: { kind: "attention", troubles: [{ task: "T002" }] } });
    expect((await crew.json("spec", "list")).entries.map(({ status }) => status)).toEqual([
      "passed",
      "open",
      "blocked",
    ]);
    expect((await crew.flow("answer", id, "Try harder")).status).toBe("done");
    expect((await crew.json("spec", "list")).entries.map(({ status }) => status)).toEqual([
      "passed",
      "passed",
      "passed",
    ]);
  });

  it("goes on without a task that a person skips, which stays open and is named at the last gate", async () => {
    const files = {
      "tasks.md": "- [ ] T001 One\n- [ ] T002 Drop the production database\n- [ ] T003 Three\n- [ ] T004 Four\n",
    };
    const turns = ["T001", "T003", "T004"].map((id) => task(id, writes(id)));
    const crew = crewWith([LIST, { name: "look", approval: true }], { files, turns });
    const { id, next } = await crew.go();
    expect(next.join()).toContain(`workflow skip ${id} T002`);
    expect(await crew.run("workflow", "skip", id, "T003")).toMatchObject(refusal("T002"));
    expect((await crew.flow("skip", id, "t002")).gate.cautions).toEqual(["The task T002 was skipped."]);
    const { entries } = await crew.json("spec", "list");
    expect(entries.map(({ status }) => status)).toEqual(["passed", "open", "superseded", "passed", "passed"]);
  });

  it("asks before an irreversible task that no person has read", async () => {
    const crew = crewWith([LIST], {
      files: { "tasks.md": "- [ ] T001 Drop the production database\n" },
      turns: [task("T001", writes("1"))],
    });
    const { id, gate } = await crew.go();
    expect([gate.kind, crew.heard("builder")]).toEqual(["consent", []]);
    expect((await crew.flow("approve", id)).status).toBe("done");
  });

  it("sends a list that cannot be used back to its writer", async () => {
    const crew = crewWith([{ ...PLAN, artifact: "tasks.md" }, LIST], {
      turns: [{ steps: [writes("tasks.md", "Some thoughts.")] }],
    });
    expect(await crew.go()).toMatchObject({
      status: "failed",
      phase: "plan",
      reason: expect.stringContaining("cannot be used"),
    });
  });
});

describe("a phase that merges", () => {
  const MERGE = { name: "merge", review: true, approval: true, merge: true };

  it("keeps its approval while uncommitted work is in the way", async () => {
    const crew = crewWith([{ ...BUILD, review: false }, MERGE]);
    const { id } = await crew.go();
    put(join(crew.dir, "built.txt"), "mine");
    expect(await crew.flow("approve", id)).toMatchObject({ status: "waiting", gate: { kind: "attention" } });
    crew.git("stash", "--include-untracked");
    expect((await crew.flow("retry", id)).mergedInto).toBe("main");
    expect([crew.read("built.txt"), crew.git("branch", "--list", "foreman/*")]).toEqual(["made\n", ""]);
  });

  it("comes to a person with an earlier finding above low, even with no approval declared", async () => {
    const reviewer = {
      turns: [
        { times: 1, steps: [{ verdict: "approve", findings: [{ severity: "high", summary: "No test." }] }] },
        { steps: APPROVES },
      ],
    };
    const crew = crewWith([BUILD, { ...MERGE, approval: false }], { reviewer });
    expect((await crew.go()).gate.cautions).toEqual(["high · No test."]);
    expect(existsSync(join(crew.dir, "built.txt"))).toBe(false);
  });
});
