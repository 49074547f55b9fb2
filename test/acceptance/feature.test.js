import { join } from "node:path";
import { expect, it } from "vitest";
import { until, workspace } from "../support/bin.js";
import { APPROVES, localCrew, writes } from "../support/local.js";
import { isRunning } from "../support/processes.js";
import { put } from "../support/scratch.js";

const DIR = "specs/001-greet-people";
const TASKS = "- [ ] T001 [P] Write a.txt\n- [ ] T002 [P] Write b.txt\n- [ ] T003 Write c.txt\n";

it("feature goes from a request to a merge under --demo", async () => {
  const space = workspace({ config: null });
  const flow = (...args) => space.json("--demo", "workflow", ...args);
  const { id, gate } = await flow("start", "feature", "Greet people");
  expect(gate.questions).toHaveLength(1);
  const seen = [await flow("answer", id, "Everyone"), await flow("approve", id), await flow("reject", id, "Simpler")];
  for (const _ of [1, 2, 3]) seen.push(await flow("approve", id));
  expect(seen.map(({ phase, status }) => `${phase} ${status}`)).toEqual([
    "specify waiting",
    "plan waiting",
    "plan waiting",
    "tasks waiting",
    "review waiting",
    "review done",
  ]);
  expect(seen.at(-1)).toMatchObject({ mergedInto: "main", fixture: true });
});

it("feature is killed in each phase, and loses and repeats nothing", { timeout: 180_000 }, async () => {
  const files = {
    ".specify/memory/constitution.md": "Every change has a test.\n",
    "package.json": JSON.stringify({ scripts: { lint: "test -f a.txt", test: "test -f c.txt" } }),
  };
  const crew = localCrew({ files });
  const [a, b] = ["a", "b"].map((name) => join(crew.root, `${name}-began`));
  const hangs = (when, ...first) => ({
    when,
    times: 1,
    steps: [...first, { say: "…" }, { run: `echo >>${crew.root}/hung`, unasked: true }, { wait: true }],
  });
  const task = (id) => `^run: \\S+\\n\\n${id}`;
  // Each of the two ends only once the other has begun.
  const meets = (mine, theirs, file, text) => [
    { run: `touch ${mine}`, unasked: true },
    { wait: theirs },
    writes(file, text),
  ];
  crew.script("builder", {
    turns: [
      ...["Write the specification", "Plan how", "Break specs", task("T003")].map((when) => hangs(when)),
      hangs("is too short", writes("half.txt")),
      { when: "A person answers:\nEveryone", steps: [writes(`${DIR}/spec.md`, "For everyone.")] },
      { when: "Write the specification", steps: [writes(`${DIR}/spec.md`, "For [NEEDS CLARIFICATION: whom?]")] },
      { when: "Plan how", steps: [writes(`${DIR}/plan.md`)] },
      { when: "Break specs", steps: [writes(`${DIR}/tasks.md`, TASKS)] },
      { when: task("T001"), steps: meets(a, b, "a.txt") },
      { when: `${task("T002")}[^]*cut short`, steps: [writes("b.txt", "long enough\n")] },
      { when: task("T002"), steps: meets(b, a, "b.txt", "short\n") },
      { when: task("T003"), steps: [writes("c.txt")] },
      { when: "Add a licence", steps: [writes("LICENSE")] },
    ],
  });
  const objects = {
    verdict: "needs-attention",
    findings: [{ severity: "high", file: "b.txt", line: 1, summary: "It is too short." }],
  };
  crew.script("reviewer", {
    turns: [hangs("has run that command"), { when: "> \\+short", steps: [objects] }, { steps: APPROVES }],
  });

  put(join(crew.root, "hung"), "");
  const killedIn = [];
  /** Gives the command, kills it where an agent hangs, and carries on, until it comes to a gate. */
  async function through(...args) {
    const before = crew.read("../hung").length;
    const { child, ended } = crew.start("workflow", ...args, "--json");
    await until(() => child.exitCode !== null || crew.read("../hung").length > before);
    if (child.exitCode !== null) return JSON.parse((await ended).stdout);
    child.kill(killedIn.length % 2 ? "SIGINT" : "SIGKILL");
    await ended;
    const [{ id, cause, phase }] = (await crew.json("workflow", "list")).workflows;
    expect(cause).toBe("interrupted");
    killedIn.push(phase);
    return through("retry", id);
  }

  const { id, gate } = await through("start", "feature", "Greet people", "--tech-stack", "Plain Node");
  expect(gate.questions).toEqual(["whom?"]);
  await through("answer", id, "Everyone");
  for (const phase of ["plan", "tasks", "review"])
    expect(await through("approve", id)).toMatchObject({ status: "waiting", phase });
  expect(await through("reject", id, "Add a licence")).toMatchObject({ status: "waiting", phase: "review" });
  expect(crew.git("rev-list", "--count", "main")).toBe("1");
  expect(await through("approve", id)).toMatchObject({ status: "done" });

  expect(killedIn).toEqual(["specify", "plan", "tasks", "implement", "implement", "review"]);
  expect(["a.txt", "b.txt", "c.txt", "half.txt", "LICENSE", `${DIR}/spec.md`].map(crew.read)).toEqual([
    "made\n",
    "long enough\n",
    "made\n",
    "made\n",
    "made\n",
    "For everyone.",
  ]);
  expect(
    crew
      .rows("workflow-attempt")
      .map(({ phase, task: name }) => String(name ?? phase))
      .toSorted((a, b) => a.localeCompare(b)),
  ).toEqual(["plan", "review", "review", "specify", "specify", "T001", "T002", "T003", "tasks"]);
  expect((await crew.json("spec", "list")).entries).toMatchObject([
    { passes: true },
    { passes: true },
    { passes: true, requires: [1, 2] },
  ]);
  for (const { prompt } of [crew.heard("builder")[0], ...crew.heard("reviewer")])
    expect(prompt).toMatch(/Every change has a test[^]*Plain Node/);
  expect([...crew.heard("builder"), ...crew.heard("reviewer")].filter(({ pid }) => isRunning(pid))).toEqual([]);
  expect(crew.git("worktree", "list").split("\n")).toHaveLength(1);
  expect((await crew.run("audit", "--verify")).code).toBe(0);
});
