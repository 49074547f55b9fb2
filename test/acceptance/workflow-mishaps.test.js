// Workflows that do not go to plan: a person's hand in a worktree, a target that moves, a hosted bot that is slow.
import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { TOKEN } from "../grants/make.js";
import { until } from "../support/bin.js";
import { APPROVES, writes } from "../support/local.js";
import { put } from "../support/scratch.js";
import { BUILD, PLAN, SCOUT, TURNS, crewWith, refusal } from "../support/workflow.js";

const UNCHECKED = { ...BUILD, review: false };
const MERGE = { name: "merge", review: true, approval: true, merge: true };
const RESEARCH = { name: "research", bot: "Scout", prompt: "Look into {{request}}", approval: true };
const HOSTED = { "crews/hosted.yaml": JSON.stringify({ bots: [{ name: "Scout", instructions: "Check." }] }) };
const sends = (calls) => calls().filter(({ argv }) => argv.includes("send"));

describe("the next attempt", () => {
  it("begins with what a person edited before rejecting", async () => {
    const adds = { when: "Add a step", steps: [{ run: "echo step >>plan.md", unasked: true }] };
    const crew = crewWith([PLAN], { turns: [adds, ...TURNS] });
    const { id, gate } = await crew.go();
    put(gate.path, "my plan\n");
    expect((await crew.flow("reject", id, "Add a step")).gate.text).toBe("my plan\nstep");
  });

  it("goes without work that holds a secret file", async () => {
    const crew = crewWith([{ ...UNCHECKED, retries: 1 }], { turns: [{ times: 1, steps: [writes(".env")] }, ...TURNS] });
    const { branch, status } = await crew.go();
    expect([status, crew.git("log", "--name-only", "--format=", `main..${branch}`)]).toEqual(["done", "built.txt"]);
    expect(crew.heard("builder")[1].prompt).not.toContain("holds the work");
  });

  it("is not begun by assigning another task", async () => {
    const crew = crewWith([{ name: "do", bot: "builder", tasks: "tasks.md" }], {
      files: { "tasks.md": "- [ ] T001 One\n- [ ] T002 Two\n" },
      turns: [{ steps: [{ fail: "Authentication required", code: -32_000 }] }],
    });
    const { id, gate } = await crew.go();
    expect((await crew.flow("assign", id, "builder", "--task", "T002")).gate.id).toBe(gate.id);
  });
});

describe("the merge", () => {
  it.each([true, false])("shows what the checker finds once the target has moved; approval: %s", async (approval) => {
    const finds = [{ verdict: "approve", findings: [{ severity: "high", summary: "It breaks the other." }] }];
    const crew = crewWith(
      [
        { ...UNCHECKED, approval: true },
        { ...MERGE, approval },
      ],
      {
        reviewer: { turns: [{ times: 1, steps: APPROVES }, { steps: finds }] },
      },
    );
    const { id } = await crew.go();
    crew.commit({ "other.txt": "" });
    if (approval) await crew.flow("approve", id);
    expect((await crew.flow("approve", id)).gate).toMatchObject({
      kind: "approval",
      cautions: ["high · It breaks the other."],
    });
    expect((await crew.flow("approve", id)).mergedInto).toBe("main");
  });

  it("brings a conflict to a person, who can have the worker mend it", async () => {
    const mend = "git -c user.name=A -c user.email=a@example.com merge -X ours main";
    const crew = crewWith(
      [
        { ...UNCHECKED, approval: true },
        { ...MERGE, approval: false },
      ],
      {
        turns: [{ when: "Merge main", steps: [{ run: mend, unasked: true }] }, ...TURNS],
      },
    );
    const { id } = await crew.go();
    crew.commit({ "built.txt": "theirs\n" });
    expect(await crew.flow("approve", id)).toMatchObject({
      gate: { kind: "attention" },
      reason: expect.stringContaining("conflict"),
    });
    expect((await crew.flow("answer", id, "Merge main")).mergedInto).toBe("main");
    expect(crew.read("built.txt")).toBe("made\n");
  });

  it("goes on after its run was cleaned away by hand", async () => {
    const crew = crewWith([UNCHECKED, MERGE]);
    const { id, gate } = await crew.go();
    await crew.run("run", "clean", gate.run, "--force");
    expect((await crew.flow("approve", id)).reason).toContain("cleaned away");
    expect((await crew.flow("retry", id)).gate.kind).toBe("approval");
  });

  it("opens one pull request, and leaves its last rework on the workflow's branch", async () => {
    const crew = crewWith([{ ...UNCHECKED, pull_request: true }, MERGE], {
      turns: [{ when: "Add a licence", steps: [writes("LICENSE")] }, ...TURNS],
    });
    const gh = `#!/bin/sh\ncase $2 in\nlist) cat "$HOME/url" 2>/dev/null || true ;;\ncreate) echo "$5" >>"$HOME/titles"; echo https://example.com/pull/1 | tee "$HOME/url" ;;\nesac\n`;
    chmodSync(put(join(crew.root, "bin/gh"), gh), 0o755);
    crew.env.PATH = `${join(crew.root, "bin")}:${crew.env.PATH}`;
    const remote = join(crew.root, "remote.git");
    crew.git("clone", "--quiet", "--bare", ".", remote);
    crew.git("remote", "add", "origin", remote);
    const { id, branch } = await crew.go("--pr");
    await crew.flow("reject", id, "Add a licence");
    expect(await crew.flow("approve", id)).toMatchObject({ status: "done", pullRequest: "https://example.com/pull/1" });
    expect(readFileSync(join(crew.home, "titles"), "utf8")).toBe("--title=a greeting\n");
    for (const repo of [remote, crew.dir]) expect(crew.gitIn(repo, "show", `${branch}:LICENSE`)).toBe("made");
    expect(crew.git("rev-list", "--count", "main")).toBe("1");
  });
});

describe("a hosted bot", () => {
  it("that is to check, and is not on the account, is warned of at the start", async () => {
    const crew = crewWith([PLAN, { ...BUILD, review: "Scout" }], { files: HOSTED });
    crew.simulate({ agents: [{ id: "b2", name: "Other", isGroup: false }] });
    expect(await crew.run("workflow", "start", "ship", "a greeting")).toMatchObject({
      code: 0,
      stderr: expect.stringContaining("Scout is declared, but not on the account"),
    });
  });

  it("that has not given its verdict is waited for no longer after a cancel", async () => {
    const crew = crewWith([{ ...BUILD, review: "Scout" }], { files: HOSTED });
    crew.simulate({ ...SCOUT, botsReply: false });
    const { ended } = crew.start("workflow", "start", "ship", "a greeting", "--json");
    await until(() => crew.rows("review-requested").length);
    const { stdout } = await crew.run("workflow", "cancel", crew.rows("workflow-started")[0].workflow);
    expect(stdout).toMatch(/What has passed is on[^]*run\s+show/);
    expect(JSON.parse((await ended).stdout).cause).toBe("cancelled");
  });

  it("is not sent a task again that turns out to have arrived", async () => {
    const crew = crewWith([RESEARCH]);
    const { calls } = crew.simulate({ ...SCOUT, faults: [{ kind: "kill-parent-after", times: 1 }] });
    await crew.run("workflow", "start", "ship", "a greeting");
    const sent = sends(calls).length;
    const { id, reason } = await crew.go();
    expect(reason).toBe("Approve the reply of Scout.");
    expect([(await crew.flow("approve", id)).status, sends(calls).length]).toEqual(["done", sent]);
  });

  it("is sent its task anew with a rejection's note", async () => {
    const crew = crewWith([RESEARCH]);
    const { calls } = crew.simulate(SCOUT);
    const { id } = await crew.go();
    expect((await crew.flow("reject", id, "Name your sources")).gate.kind).toBe("approval");
    expect(sends(calls).map(({ argv }) => argv.join(" ").includes("Name your sources"))).toEqual([false, true]);
  });
});

it("a workflow gives the commands that answer its worker's request", async () => {
  const crew = crewWith([UNCHECKED], { turns: [{ steps: [{ run: "touch built.txt" }] }] });
  const { ended } = crew.start("workflow", "start", "ship", "a greeting");
  const { run } = await until(() => crew.rows("run-state").find(({ state }) => state === "waiting"));
  const { next } = await crew.flow("show", crew.rows("workflow-started")[0].workflow);
  expect(next).toEqual(["approve", "deny"].map((verb) => expect.stringMatching(`^foreman run ${verb} ${run} \\S+$`)));
  await crew.run(...next[0].split(" ").slice(1));
  expect((await ended).code).toBe(0);
});

it.each([
  ["no phase would run it", PLAN, "npm test", "verify: true"],
  ["it holds a secret", { ...PLAN, verify: true }, `KEY=${TOKEN} npm test`, "secret"],
])("--verify is refused where %s", async (_, phase, command, words) => {
  const crew = crewWith([phase]);
  expect(await crew.run("workflow", "start", "ship", "a greeting", "--verify", command)).toMatchObject(refusal(words));
});
