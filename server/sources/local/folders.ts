// Where each agent keeps its logs. Nothing outside these folders is opened: the logins lie beside them.
import { homedir } from "node:os";
import { basename, join, resolve } from "node:path";
import type { LocalAgent } from "../../model/settings.ts";

const PLACES = {
  claude: { variable: "CLAUDE_CONFIG_DIR", home: ".claude", logs: "projects" },
  codex: { variable: "CODEX_HOME", home: ".codex", logs: "sessions" },
};

/** `dir` is the agent's own folder, or its log folder itself. */
export function logFolder(agent: LocalAgent, dir?: string): string {
  const { variable, home, logs } = PLACES[agent];
  if (dir !== undefined && basename(dir) === logs) return dir;
  return resolve(dir ?? (process.env[variable] || join(homedir(), home)), logs);
}
