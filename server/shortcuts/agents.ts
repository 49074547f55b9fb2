// Where each coding agent looks for shortcuts, and the files that it expects there.
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { SHORTCUTS, type Shortcut, promptOf } from "./shortcuts.ts";
import { stamp } from "./stamp.ts";

export interface ShortcutFile {
  /** Within the agent's folder of shortcuts. */
  path: string;
  text: string;
}

interface Agent {
  projectFolder: string;
  userFolder(env: NodeJS.ProcessEnv): string;
  /** What a person types before a shortcut's name. */
  prefix: string;
  files(shortcut: Shortcut, foreman: string): Record<string, string>;
}

/** JSON's strings and booleans are YAML's too. */
function frontMatter(fields: Record<string, string | boolean | undefined>): string {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  return `---\n${given.map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`).join("")}---\n\n`;
}

export const AGENTS = {
  claude: {
    projectFolder: ".claude/skills",
    userFolder: (env) => resolve(env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude"), "skills"),
    prefix: "/",
    files(shortcut, foreman) {
      const { name, description, takes, sends } = shortcut;
      const head = frontMatter({ name, description, "argument-hint": takes, "disable-model-invocation": sends });
      return { [`${name}/SKILL.md`]: head + promptOf(shortcut, foreman, "$ARGUMENTS") };
    },
  },
  codex: {
    projectFolder: ".agents/skills",
    // CODEX_HOME does not move this folder.
    userFolder: () => join(homedir(), ".agents", "skills"),
    prefix: "$",
    files(shortcut, foreman) {
      const { name, description, sends } = shortcut;
      return {
        ...(sends && { [`${name}/agents/openai.yaml`]: "policy:\n  allow_implicit_invocation: false\n" }),
        [`${name}/SKILL.md`]: frontMatter({ name, description }) + promptOf(shortcut, foreman),
      };
    },
  },
  opencode: {
    projectFolder: ".opencode/commands",
    userFolder: (env) =>
      resolve(
        env.OPENCODE_CONFIG_DIR || join(env.XDG_CONFIG_HOME || join(homedir(), ".config"), "opencode"),
        "commands",
      ),
    prefix: "/",
    files: (shortcut, foreman) => ({
      [`${shortcut.name}.md`]:
        frontMatter({ description: shortcut.description }) + promptOf(shortcut, foreman, "$ARGUMENTS"),
    }),
  },
} satisfies Record<string, Agent>;

export type AgentName = keyof typeof AGENTS;

export function filesFor(agent: AgentName, { demo = false }: { demo?: boolean } = {}): ShortcutFile[] {
  return SHORTCUTS.flatMap((shortcut) =>
    Object.entries(AGENTS[agent].files(shortcut, demo ? "foreman --demo" : "foreman")),
  ).map(([path, text]) => ({ path, text: stamp(path, text) }));
}
