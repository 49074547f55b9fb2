// Where each agent keeps its logs. Nothing outside these folders is opened: the logins lie beside them.
import { homedir } from "node:os";
import { basename, join } from "node:path";
import type { LocalAgent } from "../../model/settings.ts";

const PLACES = {
  claude: { variable: "CLAUDE_CONFIG_DIR", home: ".claude", logs: "projects" },
  codex: { variable: "CODEX_HOME", home: ".codex", logs: "sessions" },
};

/** `dir` is the agent's own folder, or its log folder itself. */
export function logFolder(agent: LocalAgent, dir?: string): string {
  const { variable, home, logs } = PLACES[agent];
  const own = dir ?? (process.env[variable] || join(homedir(), home));
  return basename(own) === logs ? own : join(own, logs);
}
