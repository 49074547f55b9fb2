// The commands that work on crews and the ledger, and the MCP server.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { importSource } from "../support/import-source.mjs";
import { BIN, ENV, compare, median, newWorkspace, row, timeNode } from "./harness.mjs";

const ROWS = 100_000;
const PARSE = `for (const line of fs.readFileSync("data/audit.jsonl", "utf8").trimEnd().split("\\n")) JSON.parse(line)`;

async function benchLedger() {
  const cwd = newWorkspace();
  const { Ledger } = await importSource("server/ledger/ledger.ts");
  const ledger = new Ledger(join(cwd, "data"));
  for (let done = 0; done < ROWS; done += 1000) {
    await ledger.append(...Array.from({ length: 1000 }, (_, n) => ({ type: "gate", bot: `bot-${n}`, answer: "held" })));
  }
  const parsing = () => timeNode(["-e", PARSE], { cwd });
  for (const args of [["audit"], ["audit", "--verify"]]) {
    const work = () => timeNode([BIN, ...args], { cwd });
    compare(`${args.join(" ")}, ${ROWS} rows`, work, parsing, "times parsing them", 3);
  }
}

async function benchMcp() {
  const client = new Client({ name: "bench", version: "1" });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [BIN, "--demo", "mcp"], env: ENV }));
  const call = async (name) => {
    const start = performance.now();
    const { isError } = await client.callTool({ name, arguments: {} });
    if (isError) throw new Error(`${name} failed`);
    return performance.now() - start;
  };
  const reporting = median([1, 2, 3].map(() => timeNode([BIN, "--demo", "report", "--json"])));
  for (const name of ["get_shift", "get_plan", "list_runs"]) {
    const times = [await call(name), await call(name), await call(name)];
    const time = median(times);
    row(
      `MCP ${name}, on the demo`,
      `${(time / reporting).toFixed(2).padStart(6)} of a report (${Math.round(time)} ms)`,
    );
  }
  await client.close();
}

export async function benchCommands() {
  spawnSync(process.execPath, [BIN, "--demo", "report"], { env: ENV });
  for (const command of ["sync plan", "crew status", "lint", "spec list", "run list", "exposure"]) {
    compare(`${command}, on the demo`, () => timeNode([BIN, "--demo", ...command.split(" ")]));
  }
  await benchLedger();
  await benchMcp();
}
