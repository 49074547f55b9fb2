// `report` on coding agents' logs, beside ccusage, which adds up the cost of the same logs, and one parse of every line.
import { execFileSync, execSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../support/import-source.mjs";
import { BIN, ENV, compare, foreman, newWorkspace, row, timeNode } from "./harness.mjs";
import { SHAPES, writeLogs } from "./local-logs.mjs";

const PEER = join(ROOT, "scripts", "bench", "peer");
const CCUSAGE = join(PEER, "node_modules", "ccusage", "src", "cli.js");
const SESSIONS = 200;
const BYTES = 120e6;
const DAY = 86_400_000;

const PARSE_ALL = `for (const name of fs.readdirSync("logs", { recursive: true }))
  if (name.endsWith(".jsonl"))
    for (const line of fs.readFileSync("logs/" + name, "utf8").split("\\n")) if (line) JSON.parse(line);`;
const NOTE_PEAK = `process.on("exit", () => require("fs").writeFileSync("peak", String(process.resourceUsage().maxRSS)));`;

/** The ways to read a folder of logs in which `recent` sessions were active this shift. */
function readersOf(agent, shape, recent) {
  const [cwd, now] = [newWorkspace(), Date.now()];
  const logs = join(cwd, "logs");
  writeLogs(logs, { agent, shape: SHAPES[shape], sessions: SESSIONS, recent, bytes: BYTES, now });
  writeFileSync(join(cwd, "peak.cjs"), NOTE_PEAK);
  const env = { CLAUDE_CONFIG_DIR: logs, CODEX_HOME: logs };
  const since =
    recent < SESSIONS ? ["--since", new Date(now - DAY).toISOString().slice(0, 10).replaceAll("-", "")] : [];
  const peer = [CCUSAGE, agent, "session", "--json", "--offline", ...since];
  const report = ["report", "--source", `${agent}:logs`];

  // Neither is timed unless it finds the sessions.
  const costed = JSON.parse(execFileSync(process.execPath, peer, { cwd, env: { ...ENV, ...env } })).sessions.length;
  const cards = foreman(report, cwd).cards.length;
  if (cards !== recent || costed < recent) throw new Error(`of ${recent}, foreman saw ${cards} and ccusage ${costed}`);

  const again = (...flags) => timeNode([...flags, BIN, ...report], { cwd });
  function first(...flags) {
    rmSync(join(cwd, "data"), { recursive: true, force: true });
    return again(...flags);
  }
  return {
    first,
    again,
    ccusage: () => timeNode(peer, { cwd, env }),
    floor: () => timeNode(["-e", PARSE_ALL], { cwd }),
    peak() {
      first("--require", "./peak.cjs");
      return Math.round(Number(readFileSync(join(cwd, "peak"), "utf8")) / 1024);
    },
    remove: () => rmSync(cwd, { recursive: true }),
  };
}

function benchLogs(name, agent, shape) {
  console.log(`report, ${SESSIONS} ${name} sessions, ${BYTES / 1e6} MB`);
  const month = readersOf(agent, shape, 12);
  compare("  a month of them, 12 in this shift, no cache", month.first, month.ccusage, "of ccusage");
  compare("    second run", month.again, month.ccusage, "of ccusage");
  month.remove();
  const shift = readersOf(agent, shape, SESSIONS);
  compare("  all in this shift, no cache", shift.first, shift.floor, "of parsing their lines", 5);
  row("    peak memory", `${String(shift.peak()).padStart(6)} MiB`);
  compare("    second run", shift.again, shift.ccusage, "of ccusage");
  shift.remove();
}

export function benchLocal() {
  execSync("npm install --ignore-scripts --no-save --no-audit --loglevel error", { cwd: PEER });
  benchLogs("Claude Code", "claude", "coding");
  benchLogs("talkative Claude Code", "claude", "talkative");
  benchLogs("Codex", "codex", "coding");
}
