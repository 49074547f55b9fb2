// V8 caches the code of the functions that have run. So the common commands are run, each adding to its bundle's cache.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const COMMANDS = [
  "--help",
  "board --help",
  "--demo capture saved",
  "--demo spec add Page --steps Loads",
  "--demo spec next",
  "--demo gate foreman --service web --scope read",
  "--demo report --json",
  "--demo dispatch builder Write --spec 1",
  "report --source capture:saved",
  "report --source claude:claude",
  "report --source claude:claude --json",
];

/** One turn of a Claude Code session. */
const session = () =>
  [
    ["user", "Fix the build."],
    ["assistant", [{ type: "tool_use", id: "t", name: "Bash", input: { command: "make" } }]],
    ["user", [{ type: "tool_result", tool_use_id: "t", content: "ok" }]],
    ["assistant", [{ type: "text", text: "It builds. Shall I push it?" }], "end_turn"],
  ]
    .map(([type, content, stop], uuid) => ({
      type,
      uuid: `u${uuid}`,
      timestamp: new Date(),
      cwd: "/shop",
      message: { role: type, content, stop_reason: stop },
    }))
    .map((row) => `${JSON.stringify(row)}\n`)
    .join("");

/** A command that fails here only leaves its bundle slower, so it fails no build. */
export function makeCodeCaches(bin) {
  const home = mkdtempSync(join(tmpdir(), "foreman-build-"));
  const { PATH, SystemRoot } = process.env;
  const env = { HOME: home, USERPROFILE: home, LOCALAPPDATA: home, PATH, SystemRoot };
  const logs = join(home, "claude", "projects", "shop");
  mkdirSync(logs, { recursive: true });
  writeFileSync(join(logs, "session.jsonl"), session());
  // Without it, a workspace further up would be found, and written to.
  writeFileSync(join(home, "foreman.config.json"), "{}");
  const runner = join(home, "runner.cjs");
  writeFileSync(
    runner,
    `const fs = require("node:fs");
    const { script, cacheFile } = require(${JSON.stringify(bin)});
    process.on("exit", () => {
      fs.writeFileSync(cacheFile + process.pid, script.createCachedData());
      fs.renameSync(cacheFile + process.pid, cacheFile);
    });`,
  );
  for (const command of COMMANDS)
    spawnSync(process.execPath, [runner, ...command.split(" ")], { cwd: home, env, stdio: "ignore", timeout: 60_000 });
  rmSync(home, { recursive: true, force: true, maxRetries: 10 });
}
