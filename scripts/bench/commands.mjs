// Every other command that ends by itself, and the MCP tools, on the demo. Its simulated gbot and agent are in the times.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { BIN, ENV, foreman, median, nodeStart, row, timeNode } from "./harness.mjs";

const ROUNDS = 3;

/** In an order in which each can succeed. RUN and ID stand for what an earlier one made. */
// oxfmt-ignore
const STORY = [
  "init", "doctor", "report", "capture saved", "inspect", "crew status", "lint", "schema crew", "ack Translator",
  "sync plan", "sync apply --approve", "sync import",
  "grants grant foreman --service web --scopes read --ref env:WEB_TOKEN", "grants list", "exposure", "grants revoke foreman",
  "pack add ./pack", "pack deploy pack --trust", "pack list", "pack remove pack", "ingress list", "commands generate --agent claude",
  "spec import issues.jsonl", "spec add Page --steps Loads", "spec list",
  "dispatch foreman Write --spec 2", "verify RUN", "spec pass 2", "spec fail 2",
  "dispatch builder Write --spec 2", "run show RUN", "run logs RUN", "run resume RUN", "run stop RUN", "verify RUN --rework",
  "run merge RUN", "run clean RUN",
  "workflow start feature Greet", "workflow answer ID All", "workflow approve ID", "workflow show ID", "workflow list", "workflow cancel ID",
];

function layOut() {
  mkdirSync(join(ENV.HOME, "pack", "crews"), { recursive: true });
  writeFileSync(
    join(ENV.HOME, "pack", "crews", "news.yaml"),
    "bots: [{ name: Reader, instructions: Read the news. }]\n",
  );
  writeFileSync(join(ENV.HOME, "issues.jsonl"), `${JSON.stringify({ id: "b-1", title: "A bead", status: "open" })}\n`);
}

function tell(round) {
  const made = { saved: `saved-${round}` };
  return STORY.map((command) => {
    const start = performance.now();
    const { run, id } = foreman(["--demo", ...command.split(" ").map((word) => made[word] ?? word)]);
    const time = performance.now() - start;
    Object.assign(made, run && { RUN: run }, typeof id === "string" && { ID: id });
    return { time, ratio: time / nodeStart() };
  });
}

async function benchMcp() {
  const { run } = foreman(["--demo", "run", "list"]).runs[0];
  const tools = {
    get_shift: {},
    get_bot: { bot: "Translator" },
    get_plan: {},
    list_specs: {},
    list_runs: {},
    get_run: { run },
  };
  const client = new Client({ name: "bench", version: "1" });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [BIN, "--demo", "mcp"], env: ENV }));
  const call = async (name) => {
    const start = performance.now();
    const { isError } = await client.callTool({ name, arguments: tools[name] });
    if (isError) throw new Error(`${name} failed`);
    return performance.now() - start;
  };
  const reporting = median([1, 2, 3].map(() => timeNode([BIN, "--demo", "report", "--json"])));
  for (const name of Object.keys(tools)) {
    const time = median([await call(name), await call(name), await call(name)]);
    row(`MCP ${name}`, `${(time / reporting).toFixed(2).padStart(6)} of a report (${Math.round(time)} ms)`);
  }
  await client.close();
}

export async function benchCommands() {
  layOut();
  const rounds = Array.from({ length: ROUNDS }, (_, round) => tell(round));
  for (const [index, command] of STORY.entries()) {
    const of = (key) => median(rounds.map((round) => round[index][key]));
    row(command.slice(0, 60), `${of("ratio").toFixed(1).padStart(6)} Node starts (${Math.round(of("time"))} ms)`);
  }
  await benchMcp();
}
