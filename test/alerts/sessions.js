import { join } from "node:path";
import { iso } from "../../server/model/time.ts";
import { put } from "../support/scratch.js";

/** Writes the log of a Claude Code session, `claude-PROJECT`, whose turn ended in an API error at that time. */
export function failedSession(home, project, at) {
  const rows = [
    { type: "user", timestamp: iso(at - 1000), cwd: `/code/${project}`, message: { content: "Deploy" } },
    { type: "assistant", timestamp: iso(at), isApiErrorMessage: true, message: { content: "API Error: 529" } },
  ];
  const log = rows.map((row) => `${JSON.stringify(row)}\n`).join("");
  return put(join(home, ".claude", "projects", "x", `${project}.jsonl`), log);
}
