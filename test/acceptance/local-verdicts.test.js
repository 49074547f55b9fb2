import { chmodSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { until } from "../support/bin.js";
import { APPROVES, localCrew, writes } from "../support/local.js";
import { isRunning } from "../support/processes.js";
import { put } from "../support/scratch.js";

const objects = (severity, verdict = "needs-attention") => [
  { verdict, findings: [{ severity, file: "made.txt", line: 1, summary: "It is too short." }] },
];

/** A finished run, bound to an entry with this contract. */
async function finished(setup, ...contract) {
  const crew = localCrew(setup);
  await crew.run("spec", "add", "A file", "--steps", "It exists", ...contract);
  const { run: id, worktree } = await crew.dispatch("--spec", "1");
  return {
    ...crew,
    id,
    worktree,
    verify: (...flags) => crew.json("verify", id, ...flags),
    merge: (...flags) => crew.run("run", "merge", id, ...flags),
  };
}

async function approved(setup, ...contract) {
  const crew = await finished(setup, ...contract);
  expect((await crew.verify()).verdict).toBe("approve");
  return crew;
}

const refusal = (words) => ({ code: 1, stderr: expect.stringContaining(words) });

describe("verify", () => {
  it("runs the command, has the diff read cold, and lets the entry pass", async () => {
    const crew = await finished(
      { builder: [writes("made.txt"), { say: "All tests pass, trust me." }] },
      "--verify",
      "cat made.txt",
    );
    expect((await crew.run("spec", "pass", "1")).code).toBe(1);
    expect(await crew.verify()).toMatchObject({ verdict: "approve", checker: "reviewer" });
    const [{ prompt, cwd }] = crew.heard("reviewer");
    expect(prompt).toMatch(/^review: \w+\n[^]*^> \+made$/m);
    expect(prompt).not.toContain("trust me");
    expect(existsSync(cwd)).toBe(false);
    expect((await crew.json("run", "logs", crew.id, "--check")).text).toBe("$ cat made.txt\nmade\n");
    expect((await crew.run("spec", "pass", "1")).code).toBe(0);
    await crew.run("run", "resume", crew.id, "More");
    expect(await crew.run("spec", "pass", "1")).toMatchObject(refusal("worked on since"));
  });

  it.each([
    ["an empty diff", [{ say: "Done." }], [], "empty"],
    ["a path that is not listed", [writes("made.txt"), writes("other.txt")], ["--files", "made.txt"], "other.txt"],
    [
      "a forbidden file that was moved away",
      [{ run: "mv README.md made.txt", unasked: true }],
      ["--forbid", "README.md"],
      "README.md",
    ],
    ["foreman's own files", [writes("crews/local.yaml")], ["--files", "**"], "crews/local.yaml"],
    ["a new .env file", [writes(".env")], [], ".env"],
    ["a command that fails", [writes("made.txt")], ["--verify", "exit 3"], "exited 3"],
    [
      "a pass that rests on an ignored file",
      [writes(".gitignore", "x\n"), writes("x")],
      ["--verify", "test -f x"],
      "exited 1",
    ],
  ])("objects to %s, and asks no checker", async (_, builder, contract, words) => {
    const crew = await finished({ builder }, ...contract);
    expect(await crew.verify()).toMatchObject({
      verdict: "needs-attention",
      checker: "foreman",
      summary: expect.stringContaining(words),
    });
    expect(crew.heard("reviewer", "initialize")).toEqual([]);
  });

  it("ends a command that hangs, with all that it started", async () => {
    const crew = await finished(
      { config: { workers: { checkMinutes: 0.02 } } },
      "--verify",
      'sleep 60 & echo $! >"$HOME/pid"; wait',
    );
    expect((await crew.verify()).summary).toContain("did not end");
    expect(isRunning(Number(readFileSync(join(crew.home, "pid"), "utf8")))).toBe(false);
  });

  it("is Partial when it is interrupted", async () => {
    const crew = await finished({}, "--verify", 'touch "$HOME/begun"; sleep 60');
    const { child, ended } = crew.start("verify", crew.id);
    await until(() => existsSync(join(crew.home, "begun")));
    child.kill("SIGINT");
    await ended;
    expect(crew.rows("verdict")).toMatchObject([{ verdict: "Partial" }]);
  });

  it.each([
    ["its command", {}, ["--verify", 'touch "$HOME/begun"; sleep 60']],
    ["its checker", { reviewer: [{ wait: true }] }, []],
  ])("reads as Partial when it is killed during %s", async (_, setup, contract) => {
    const crew = await finished(setup, ...contract);
    const { child, ended } = crew.start("verify", crew.id);
    await until(() => existsSync(join(crew.home, "begun")) || crew.heard("reviewer").length > 0);
    expect((await crew.json("run", "show", crew.id)).state).toBe("checking");
    child.kill("SIGKILL");
    await ended;
    expect((await crew.json("run", "show", crew.id)).state).toBe("Partial");
    expect((await crew.json("run", "stop", crew.id)).state).toBe("Partial");
  });

  it("names the member that a slip was meant for", async () => {
    const crew = await finished();
    expect(await crew.run("verify", crew.id, "--checker", "reviwer")).toMatchObject(refusal('mean "reviewer"?'));
    expect(crew.rows("verdict")).toEqual([]);
    expect((await crew.run("dispatch", "buildr", "Make it", "--no-spec")).stderr).toContain('mean "builder"?');
  });

  it("runs one command at a time", async () => {
    const crew = await finished({}, "--verify", 'mkdir "$HOME/busy" && sleep 1.5 && rmdir "$HOME/busy"');
    const second = await crew.dispatch("--spec", "1");
    const verdicts = await Promise.all([crew.verify(), crew.json("verify", second.run)]);
    expect(verdicts.map(({ verdict }) => verdict)).toEqual(["approve", "approve"]);
  });

  it.each([
    ["the same agent", { reviewer: { agent: "acme" } }, []],
    ["the same agent, by name", { reviewer: { agent: "Acme" } }, ["--checker", "reviewer"]],
    [
      "the same vendor's model in another agent",
      { builder: { agent: "codex" }, reviewer: { model: "openai/gpt-5" } },
      [],
    ],
    ["a hosted bot for Grok", { builder: { agent: "grok" } }, ["--checker", "Scout"]],
  ])("refuses %s", async (_, members, flags) => {
    const crew = await finished({ members });
    expect(await crew.run("verify", crew.id, ...flags)).toMatchObject(refusal("same vendor"));
    expect(await crew.run("verify", crew.id, "--checker", "builder")).toMatchObject(refusal("its own verdict"));
    expect(crew.rows("verdict")).toEqual([]);
  });

  it.each([
    [
      "changes the tree",
      { reviewer: [{ ...writes("made.txt", "mended"), unasked: true }, ...APPROVES] },
      "changed the tree",
    ],
    ["gives another token", { reviewer: [{ verdict: "approve", review: "old" }] }, "token"],
    ["crashes", { reviewer: [{ exit: 1 }] }, "exited"],
    ["is not installed", { members: { reviewer: { agent: "opencode", command: undefined } } }, "opencode"],
  ])("is Partial when the checker %s", async (_, setup, words) => {
    const crew = await finished(setup);
    expect(await crew.verify()).toMatchObject({ verdict: "Partial", reason: expect.stringContaining(words) });
    expect(readFileSync(join(crew.worktree, "made.txt"), "utf8")).toBe("made\n");
    expect(await crew.merge()).toMatchObject(refusal("Partial"));
  });

  it("denies a checker's edit without asking anyone", async () => {
    await approved({ reviewer: [writes("made.txt", "mended"), ...APPROVES] }).then((crew) =>
      expect(crew.rows("run-state").map(({ state }) => state)).not.toContain("waiting"),
    );
  });

  it("takes a hosted checker, which is sent the diff", async () => {
    const crew = await finished();
    const { file } = crew.simulate({
      botsReply: true,
      agents: [{ id: "b1", name: "Judge", isGroup: false }],
      threads: { b1: [] },
    });
    expect(await crew.verify("--checker", "Judge")).toMatchObject({ verdict: "approve", checker: "Judge" });
    expect(readFileSync(file, "utf8")).toContain("> +made");
    expect((await crew.merge()).code).toBe(0);
  });

  it("hands findings back until they are mended", async () => {
    const builder = {
      turns: [
        { when: "made.txt:1 · It is too short", steps: [writes("made.txt", "longer\n")] },
        { steps: [writes("made.txt")] },
      ],
    };
    const crew = await finished({
      builder,
      reviewer: { turns: [{ when: "\\+longer", steps: APPROVES }, { steps: objects("high") }] },
    });
    expect(await crew.verify("--rework")).toMatchObject({ verdict: "approve", reworks: 1 });
  });

  it("gives three rounds of rework at most, however often it is asked", async () => {
    const crew = await finished({}, "--verify", "false");
    expect(await crew.verify("--rework")).toMatchObject({ verdict: "needs-attention", reworks: 3 });
    await crew.verify("--rework");
    expect(crew.heard("builder")).toHaveLength(4);
  });
});

describe("run merge", () => {
  it("needs an approve for this very diff", async () => {
    const crew = await finished();
    expect(await crew.merge()).toMatchObject(refusal("no verdict"));
    await crew.verify();
    put(join(crew.worktree, "later.txt"), "slipped in");
    expect(await crew.merge()).toMatchObject(refusal("changed since"));
    await crew.verify();
    expect((await crew.merge()).code).toBe(0);
    expect(crew.read("later.txt")).toBe("slipped in");
    expect(await crew.json("run", "merge", crew.id)).toMatchObject({ already: true });
    expect(crew.rows("effect").map(({ state }) => state)).toEqual(["executing", "done"]);
  });

  it.each([
    ["low", 0],
    ["Medium", 1],
    [null, 1],
  ])("asks for a finding of severity %s to be acknowledged: %i", async (severity, code) => {
    const crew = await approved({ reviewer: objects(severity, "approve") });
    expect((await crew.merge()).code).toBe(code);
    expect((await crew.merge("--acknowledge")).code).toBe(0);
    expect(crew.rows("findings-acknowledged")).toHaveLength(code);
  });

  it("checks the merged result when the base has moved", async () => {
    const crew = await approved({}, "--verify", "! test -f breaks.txt");
    crew.commit({ "breaks.txt": "" });
    const tip = crew.git("rev-parse", "HEAD");
    expect(await crew.merge()).toMatchObject(refusal("merged result does not pass"));
    expect(crew.git("rev-parse", "HEAD")).toBe(tip);
    crew.git("mv", "breaks.txt", "harmless.txt");
    crew.commit();
    expect(await crew.json("run", "merge", crew.id)).toMatchObject({ merged: true, checkedAgain: true });
    expect([crew.read("made.txt"), crew.read("harmless.txt")]).toEqual(["made\n", ""]);
  });

  it("has the checker read the merged result where no command is pinned", async () => {
    const crew = await approved();
    crew.commit({ "other.txt": "" });
    crew.script("reviewer", objects("high"));
    expect(await crew.merge()).toMatchObject(refusal("too short"));
  });

  it("takes no finding of the merged result as acknowledged before it was shown", async () => {
    const crew = await approved({ reviewer: objects("medium", "approve") });
    crew.commit({ "other.txt": "" });
    crew.script("reviewer", objects("high", "approve"));
    expect(await crew.merge("--acknowledge")).toMatchObject(refusal("new findings"));
    expect([(await crew.merge("--acknowledge")).code, crew.heard("reviewer").length]).toEqual([0, 2]);
  });

  it("leaves a conflict undone, and its advice works", async () => {
    const crew = await approved({}, "--files", "made.txt");
    crew.commit({ "made.txt": "theirs\n", "other.txt": "" });
    expect(await crew.merge()).toMatchObject(refusal("in conflict with main\n  made.txt"));
    expect([crew.git("status", "--porcelain"), crew.read("made.txt")]).toEqual(["", "theirs\n"]);
    expect(() => crew.gitIn(crew.worktree, "merge", "main")).toThrow();
    expect((await crew.run("verify", crew.id)).stderr).toContain("still has conflict marks");
    put(join(crew.worktree, "made.txt"), "both\n");
    expect((await crew.verify()).verdict).toBe("approve");
    expect((await crew.merge()).code).toBe(0);
    expect(crew.read("made.txt")).toBe("both\n");
  });

  it.each([
    ["a changed file", "README.md", ""],
    ["an untracked file", "made.txt", ""],
    ["an ignored file", "made.txt", "made.txt\n"],
  ])("never harms %s", async (_, file, ignored) => {
    const crew = await approved({ builder: [writes("made.txt"), writes("README.md")] });
    crew.git("config", "merge.autoStash", "true");
    put(join(crew.dir, ".git/info/exclude"), ignored);
    put(join(crew.dir, file), "mine");
    expect(await crew.merge()).toMatchObject(refusal(file));
    expect([crew.read(file), crew.git("rev-list", "--count", "main"), crew.git("stash", "list")]).toEqual([
      "mine",
      "1",
      "",
    ]);
  });

  it("goes past uncommitted work that is not in the way, and into its own branch when another is checked out", async () => {
    const crew = await approved();
    crew.git("switch", "--quiet", "-c", "elsewhere");
    put(join(crew.dir, "README.md"), "mine");
    expect((await crew.merge()).code).toBe(0);
    expect([crew.git("show", "main:made.txt"), crew.read("README.md"), existsSync(join(crew.dir, "made.txt"))]).toEqual(
      ["made", "mine", false],
    );
  });

  it("brings no commit that holds a secret file which a rework took out", async () => {
    const first = { times: 1, steps: [writes("made.txt"), writes(".env")] };
    const crew = await finished({ builder: { turns: [first, { steps: [{ run: "rm .env", unasked: true }] }] } });
    expect(await crew.verify("--rework")).toMatchObject({ verdict: "approve", reworks: 1 });
    expect((await crew.merge()).code).toBe(0);
    expect([crew.git("log", "--oneline", "main", "--", ".env"), crew.read("made.txt")]).toEqual(["", "made\n"]);
    expect((await crew.run("run", "clean")).code).toBe(0);
  });

  it("does not call a run merged whose branch was only moved back", async () => {
    const crew = localCrew({ builder: [{ run: "git reset -q --hard HEAD~", unasked: true }] });
    crew.commit({ "mistake.txt": "" });
    const { run, worktree } = await crew.dispatch();
    await crew.run("verify", run);
    expect(await crew.run("run", "merge", run)).toMatchObject(refusal("git reset --soft"));
    crew.gitIn(worktree, "reset", "--soft", "main");
    expect((await crew.run("run", "merge", run)).code).toBe(0);
    expect(existsSync(join(crew.dir, "mistake.txt"))).toBe(false);
  });

  it("opens one pull request with --pr, and publishes nothing else", async () => {
    const crew = await approved();
    const gh = `#!/bin/sh\ncase $2 in\nlist) cat "$HOME/url" 2>/dev/null || true ;;\ncreate) cat >>"$HOME/body"; echo https://example.com/pull/1 | tee "$HOME/url" ;;\nesac\n`;
    chmodSync(put(join(crew.root, "bin/gh"), gh), 0o755);
    crew.env.PATH = `${join(crew.root, "bin")}:${crew.env.PATH}`;
    const remote = join(crew.root, "remote.git");
    crew.git("clone", "--quiet", "--bare", "--single-branch", ".", remote);
    crew.git("remote", "add", "origin", remote);
    for (const _ of [1, 2])
      expect(await crew.json("run", "merge", crew.id, "--pr")).toMatchObject({
        merged: false,
        url: "https://example.com/pull/1",
      });
    expect(readFileSync(join(crew.home, "body"), "utf8").match(/foreman run/g)).toHaveLength(1);
    expect([
      crew.gitIn(remote, "show", `foreman/${crew.id}:made.txt`),
      crew.git("rev-list", "--count", "main"),
    ]).toEqual(["made", "1"]);

    crew.commit({ "private.txt": "" });
    const { run } = await crew.dispatch();
    await crew.run("verify", run);
    expect(await crew.run("run", "merge", run, "--pr")).toMatchObject(refusal("would publish"));
    crew.gitIn(remote, "branch", "--move", "main", "trunk");
    expect(await crew.run("run", "merge", run, "--pr")).toMatchObject(refusal("could not be read from origin"));
    expect(crew.gitIn(remote, "branch", "--list", `foreman/${run}`)).toBe("");
  });
});

describe("run clean", () => {
  it("refuses to discard unmerged work without --force, keeps the evidence, and is safe to repeat", async () => {
    const crew = await finished();
    expect(await crew.json("run", "clean")).toMatchObject({ cleaned: [] });
    expect(await crew.run("run", "clean", crew.id)).toMatchObject(refusal("made.txt"));
    for (const already of [false, true])
      expect((await crew.json("run", "clean", crew.id, "--force")).cleaned).toMatchObject([{ already }]);
    expect([
      existsSync(crew.worktree),
      crew.git("branch", "--list", "foreman/*"),
      crew.git("worktree", "list").split("\n").length,
    ]).toEqual([false, "", 1]);
    expect((await crew.json("run", "logs", crew.id, "--diff")).text).toContain("+made");
    expect(await crew.run("run", "resume", crew.id)).toMatchObject(refusal("cleaned"));
  });

  it("takes merged runs, but not what was added to one since", async () => {
    const crew = await approved();
    await crew.merge();
    put(join(crew.worktree, "afterthought.txt"), "");
    crew.script("builder", [{ say: "Nothing to do." }]);
    const later = await crew.dispatch();
    expect(await crew.run("run", "clean")).toMatchObject(refusal("afterthought.txt"));
    expect(await crew.run("run", "clean", crew.id, later.run)).toMatchObject(refusal(`branch of ${later.run}`));
    expect(existsSync(later.worktree)).toBe(false);
    crew.git("merge", `foreman/${crew.id}`);
    expect((await crew.json("run", "clean")).cleaned).toMatchObject([{ run: crew.id }]);
    expect((await crew.json("run", "show", crew.id)).state).toBe("merged");
  });
});
