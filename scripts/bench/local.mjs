import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { BIN, compare, newWorkspace, timeNode } from "./harness.mjs";

const SESSIONS = 40;
const TURNS = 40;
const CALLS = 15;
const OUTPUT = "export const total = items.reduce((sum, item) => sum + item.price, 0);\n".repeat(110);

/** A Claude Code session of 5 MB that has just ended. As in real ones, most of it is what tools gave back. */
function sessionOf(session) {
  const rows = [];
  const start = Date.now() - TURNS * (3 * CALLS + 2) * 5000;
  const add = (type, content, stop) => {
    const timestamp = new Date(start + rows.length * 5000).toISOString();
    const message = { role: type, content, stop_reason: stop };
    rows.push(JSON.stringify({ type, uuid: `u${rows.length}`, timestamp, cwd: `/code/shop-${session}`, message }));
  };
  for (let turn = 0; turn < TURNS; turn++) {
    add("user", `Find out why order ${session}-${turn} is charged twice.`);
    for (let call = 0; call < CALLS; call++) {
      const id = `${session}-${turn}-${call}`;
      add("assistant", [{ type: "text", text: `The cause may lie in part ${id} of the cart.` }], "tool_use");
      add("assistant", [{ type: "tool_use", id, name: "Bash", input: { command: `cat src/${id}.ts` } }], "tool_use");
      add("user", [{ type: "tool_result", tool_use_id: id, content: OUTPUT }]);
    }
    add("assistant", [{ type: "text", text: `Order ${session}-${turn} was sent twice by a retry.` }], "end_turn");
  }
  return `${rows.join("\n")}\n`;
}

const PARSE_ALL = `for (const name of fs.readdirSync("."))
  for (const line of fs.readFileSync(name, "utf8").split("\\n")) if (line) JSON.parse(line);`;

export function benchLocal() {
  const cwd = newWorkspace();
  const logs = join(cwd, "claude", "projects", "shop");
  mkdirSync(logs, { recursive: true });
  for (let session = 0; session < SESSIONS; session++)
    writeFileSync(join(logs, `${session}.jsonl`), sessionOf(session));
  const again = () => timeNode([BIN, "report", "--source", "claude:claude"], { cwd });
  const first = () => {
    rmSync(join(cwd, "data"), { recursive: true, force: true });
    return again();
  };
  const parseAll = () => timeNode(["-e", PARSE_ALL], { cwd: logs });
  compare("report, 200 MB of local logs, first run", first, parseAll, "of parsing their lines", 3);
  compare("  second run", again, parseAll, "of parsing their lines", 3);
}
