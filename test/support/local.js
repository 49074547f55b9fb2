// A workspace that is a git repository, with local members that the scripted agent plays.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { ROOT, until, workspace } from "./bin.js";
import { isRunning } from "./processes.js";
import { put } from "./scratch.js";

const AGENT = join(ROOT, "dist", "scripted-agent.js");

export const writes = (file, text = "made\n") => ({ write: file, text });
export const APPROVES = [{ verdict: "approve" }];

/** `builder` and `reviewer` are each a script, or the steps of its every turn. `members` adds to their declarations. */
export function localCrew({
  builder = [writes("made.txt")],
  reviewer = APPROVES,
  members = {},
  config = {},
  files = {},
  more = [],
} = {}) {
  const space = workspace({
    config: { ...config, workers: { graceSeconds: 0.2, ...config.workers } },
    files: { "README.md": "one\n", ...files },
  });
  const scriptOf = (name) => join(space.root, `${name}.json`);
  const logOf = (name) => join(space.root, `${name}.log`);
  const script = (name, turns) =>
    put(scriptOf(name), { log: logOf(name), ...(Array.isArray(turns) ? { turns: [{ steps: turns }] } : turns) });
  const member = (name, agent, rest) => ({
    name,
    agent,
    command: [process.execPath, AGENT, scriptOf(name)],
    ...rest,
    ...members[name],
  });
  script("builder", builder);
  script("reviewer", reviewer);
  put(
    join(space.dir, "crews/local.yaml"),
    JSON.stringify({
      bots: [
        member("builder", "acme"),
        member("reviewer", "zenith", { role: "checker" }),
        ...more.map((name) => member(name, name)),
      ],
    }),
  );

  const gitIn = (cwd, ...args) =>
    execFileSync("git", ["-c", "user.name=Test", "-c", "user.email=test@example.com", ...args], {
      cwd,
      env: space.env,
      encoding: "utf8",
      stdio: "pipe",
    }).trim();
  const git = (...args) => gitIn(space.dir, ...args);
  function commit(changed = {}) {
    for (const [path, text] of Object.entries(changed)) put(join(space.dir, path), text);
    git("add", "--all");
    git("commit", "--quiet", "-m", "A change");
  }
  git("init", "--quiet", "--initial-branch=main");
  commit();

  const linesOf = (file) =>
    existsSync(file)
      ? readFileSync(file, "utf8")
          .split("\n")
          .filter(Boolean)
          .map((line) => JSON.parse(line))
      : [];
  /** What an agent was sent, by method. */
  const heard = (name, method = "session/prompt") => linesOf(logOf(name)).filter((call) => call.method === method);
  const rows = (type) =>
    linesOf(join(space.dir, "data/audit.jsonl")).filter((row) => type === undefined || row.type === type);
  const stateOf = (run) => rows("run-state").findLast((row) => row.run === run)?.state;
  onTestFinished(() => {
    for (const { pid } of [...heard("builder", "initialize"), ...heard("reviewer", "initialize")])
      if (isRunning(pid)) process.kill(pid, "SIGKILL");
  });

  return {
    ...space,
    git,
    gitIn,
    commit,
    script,
    heard,
    rows,
    stateOf,
    reaches: (run, state) => until(() => stateOf(run) === state),
    read: (file) => readFileSync(join(space.dir, file), "utf8"),
    dispatch: (...flags) =>
      space.json("dispatch", "builder", "Make the file", ...(flags.includes("--spec") ? [] : ["--no-spec"]), ...flags),
    /** A foreground dispatch, once its agent has its prompt. */
    async begin() {
      const before = heard("builder").length;
      const started = space.start("dispatch", "builder", "Make the file", "--no-spec", "--json");
      await until(() => heard("builder").length > before);
      return { ...started, run: rows("run-started").at(-1).run };
    },
  };
}
