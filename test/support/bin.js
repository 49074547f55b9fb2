// Runs the built bin as a user would, in a scratch workspace with its own HOME and a clean environment.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished, vi } from "vitest";
import { saveAccount } from "../../fixtures/account/state-file.ts";
import { put, scratch } from "./scratch.js";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const BIN = join(ROOT, "dist", "foreman.js");
export const SIMULATED_GBOT = join(ROOT, "dist", "simulated-gbot.js");

/** A workspace that holds `files`. With `config: null` it is a plain folder. */
export function workspace({ config = {}, files = {} } = {}) {
  const root = scratch();
  const dir = join(root, "workspace");
  const home = join(root, "home");
  for (const folder of [dir, home]) mkdirSync(folder);
  if (config) put(join(dir, "foreman.config.json"), config);
  for (const [path, value] of Object.entries(files)) put(join(dir, path), value);
  const env = { PATH: [dirname(process.execPath), "/usr/bin", "/bin"].join(":"), HOME: home, TZ: "UTC" };

  /** Starts foreman. `output` grows as it prints, and `ended` gives it with the exit code. */
  const start = (...args) => startScript(BIN, ...args);

  function startScript(script, ...args) {
    const child = spawn(process.execPath, [script, ...args], { cwd: dir, env, stdio: ["ignore", "pipe", "pipe"] });
    const output = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"])
      child[name].setEncoding("utf8").on("data", (text) => (output[name] += text));
    const ended = once(child, "close").then(([code, signal]) => ({ ...output, code, signal }));
    onTestFinished(async () => {
      child.kill(script === BIN ? "SIGKILL" : "SIGTERM");
      await ended;
    });
    return { child, output, ended };
  }

  const run = (...args) => start(...args).ended;

  return {
    root,
    dir,
    home,
    env,
    start,
    run,
    async json(...args) {
      const { stdout, stderr, code } = await run(...args, "--json");
      if (!stdout) throw new Error(`foreman ${args.join(" ")} exited ${code}: ${stderr}`);
      return JSON.parse(stdout);
    },
    /** Starts the board on a free port. */
    board: (...args) => served(start("board", "--port", "0", ...args)),
    /** Starts one of the scripts that serve a board. */
    script: (name, ...args) => served(startScript(join(ROOT, "scripts", name), "--port", "0", ...args)),
    /** Makes the simulated gbot this workspace's gbot, or replaces its account. */
    simulate(account) {
      const file = join(root, "account", "account.json");
      const log = put(join(root, "account", "calls.jsonl"), "");
      saveAccount(file, { version: 1, dialect: "0.2", agents: [], threads: {}, faults: [], ...account });
      Object.assign(env, { FOREMAN_GBOT: SIMULATED_GBOT, FOREMAN_SIMULATED_ACCOUNT: file, FOREMAN_SIMULATED_LOG: log });
      const calls = () =>
        readFileSync(log, "utf8")
          .split("\n")
          .filter(Boolean)
          .map((line) => JSON.parse(line));
      return { file, calls };
    },
  };
}

async function served(started) {
  return { ...started, url: await until(() => /http:\/\/127\.0\.0\.1:\d+/.exec(started.output.stdout)?.[0]) };
}

/** Waits until `probe` gives something truthy, and gives that. */
export const until = (probe) => vi.waitUntil(probe, { timeout: 30_000, interval: 20 });
