// Repositories as people have them, and worktrees as people and agents leave them.
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { until } from "../support/bin.js";
import { localCrew, writes } from "../support/local.js";
import { put } from "../support/scratch.js";

const shell = (run) => ({ run, unasked: true });
const refusal = (words) => ({ code: 1, stderr: expect.stringContaining(words) });

function addSubmodule(crew) {
  crew.git("clone", "--quiet", ".", join(crew.root, "dep"));
  crew.git("-c", "protocol.file.allow=always", "submodule", "add", join(crew.root, "dep"), "dep");
  crew.commit();
}

describe("a run is merged, with its own change alone", () => {
  it.each([
    ["a branch named foreman", (crew) => crew.git("branch", "foreman")],
    [
      "line endings that git is told to guard",
      (crew) => ["core.autocrlf", "core.safecrlf"].forEach((key) => crew.git("config", key, "true")),
    ],
    [
      "a file that was committed before its line endings were set",
      (crew) => {
        crew.commit({ "dos é.txt": "a\r\nb\r\n" });
        put(join(crew.dir, ".gitattributes"), "*.txt text\n");
        crew.git("add", ".gitattributes");
        crew.git("commit", "-m", "Set line endings");
      },
    ],
    ["a sparse checkout", (crew) => crew.git("sparse-checkout", "set", "crews", "data")],
    ["a submodule", addSubmodule],
  ])("in a repository with %s", async (_, prepare) => {
    // The touch makes git read each file again, as it does by chance just after a checkout.
    const crew = localCrew({ builder: [shell("touch -t 200101010000 *"), writes("new é/made it.txt")] });
    prepare(crew);
    const before = crew.git("rev-parse", "HEAD");
    const { run, state } = await crew.dispatch();
    expect([state, (await crew.json("verify", run)).verdict]).toEqual(["finished", "approve"]);
    expect((await crew.json("run", "merge", run)).merged).toBe(true);
    expect(crew.git("diff", "--name-only", "-z", before, "main")).toBe("new é/made it.txt\0");
    expect((await crew.run("run", "clean")).code).toBe(0);
  });
});

describe("work that a commit would lose", () => {
  const COMMIT = "git add . && git -c user.name=A -c user.email=a@example.com commit -qm x";

  it.each([
    ["a new repository", "git init -q app && echo x >app/x", "app/ in"],
    ["a new repository with a commit", `git init -q app && cd app && echo x >x && ${COMMIT}`, "app/ in"],
    ["a file in an empty submodule", "echo x >dep/x", "submodule dep"],
    [
      "a change in a submodule",
      "git -c protocol.file.allow=always submodule -q update --init && echo x >dep/README.md",
      "submodule dep",
    ],
  ])("fails the run, and is cleaned only by force: %s", async (_, command, words) => {
    const crew = localCrew({ builder: [shell(command)] });
    addSubmodule(crew);
    const { run, worktree, ...result } = await crew.dispatch();
    expect(result).toMatchObject({ state: "failed", reason: expect.stringContaining(words) });
    expect(await crew.run("run", "clean", run)).toMatchObject(refusal(words));
    expect([(await crew.run("run", "clean", run, "--force")).code, existsSync(worktree)]).toEqual([0, false]);
  });

  it("stays on its branch while a person looks at an earlier commit", async () => {
    const crew = localCrew();
    const { run, worktree, branch } = await crew.dispatch();
    crew.gitIn(worktree, "checkout", "--quiet", "HEAD~");
    expect(await crew.run("run", "clean", run)).toMatchObject(refusal(`git switch ${branch}`));
    expect(crew.git("show", `${branch}:made.txt`)).toBe("made");
  });
});

it("makes a worktree anew that a crash left half made", async () => {
  const crew = localCrew({ config: { workers: { cap: 1 } } });
  crew.script("builder", { turns: [{ times: 1, steps: [{ wait: true }] }, { steps: [writes("made.txt")] }] });
  const first = await crew.begin();
  const { child, ended, output } = crew.start("dispatch", "builder", "Make the file", "--no-spec");
  await until(() => output.stderr.includes("is queued"));
  child.kill("SIGKILL");
  await ended;
  const { run, local } = crew.rows("run-started").at(-1);
  for (const path of [join(local.worktree, "README.md"), join(crew.dir, ".git/worktrees", run, "index")]) rmSync(path);
  for (const each of [run, first.run]) await crew.run("run", "stop", each);
  expect(await crew.json("run", "resume", run)).toMatchObject({ state: "finished", reason: "it changed 1 file" });
  expect(readFileSync(join(local.worktree, "README.md"), "utf8")).toBe("one\n");
});

it("says so when the repository is gone, and starts no agent", async () => {
  const crew = localCrew();
  const repo = join(crew.root, "other");
  crew.git("clone", "--quiet", ".", repo);
  const { run } = await crew.dispatch("--repo", repo);
  rmSync(repo, { recursive: true });
  for (const command of [["verify"], ["run", "merge"], ["run", "resume"], ["run", "clean"]])
    expect(await crew.run(...command, run)).toMatchObject(refusal("is gone\nPut it back"));
  expect(crew.heard("builder")).toHaveLength(1);
});

it("removes folders that cannot be written to", async () => {
  const crew = localCrew({ builder: [shell("mkdir -p cache/a && touch cache/a/b && chmod -R a-w cache")] });
  const { run, worktree } = await crew.dispatch();
  expect([(await crew.run("run", "clean", run, "--force")).code, existsSync(worktree)]).toEqual([0, false]);
});

describe("from a detached HEAD", () => {
  it("merges no commit that the checker did not see", async () => {
    const crew = localCrew();
    crew.git("switch", "--quiet", "--detach");
    crew.commit({ "experiment.txt": "" });
    const { run } = await crew.dispatch();
    await crew.run("verify", run);
    crew.git("switch", "--quiet", "main");
    expect(await crew.run("run", "merge", run)).toMatchObject(refusal("no checker saw"));
    expect(existsSync(join(crew.dir, "experiment.txt"))).toBe(false);
  });

  it("does not count what it took from the branch as its own", async () => {
    const crew = localCrew();
    crew.git("switch", "--quiet", "--detach");
    const { run, worktree } = await crew.dispatch();
    crew.git("switch", "--quiet", "main");
    crew.commit({ "theirs.txt": "" });
    crew.gitIn(worktree, "merge", "--no-edit", "main");
    await crew.run("verify", run);
    expect((await crew.json("run", "logs", run, "--diff")).text).not.toContain("theirs.txt");
    expect((await crew.json("run", "merge", run)).merged).toBe(true);
  });
});
