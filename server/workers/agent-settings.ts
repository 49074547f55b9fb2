// The settings that make each agent ask before it acts. The rules of supervision never come from the supervised
// repository, so its own settings for an agent are left unread: they can give leave, and name programs to start.
// AGENTS.md and CLAUDE.md go unloaded with them, so a brief has to point to those.
import { randomBytes } from "node:crypto";
import { parse } from "jsonc-parser";

export type Env = Record<string, string>;

export interface Work {
  tree: string;
  model?: string;
}

/** A user may have set the same variable, to name a provider for instance. */
const settingsIn = (text = ""): Record<string, unknown> => ({ ...parse(text, [], { allowTrailingComma: true }) });

export function codexEnv(env: Env, { tree, model }: Work): Env {
  const projects = { [tree]: { trust_level: "untrusted" } };
  // Over ACP it takes only OpenAI's own models, whatever its provider.
  const config = { ...settingsIn(env.CODEX_CONFIG), ...(model && { model }), projects };
  return { NO_BROWSER: "1", CODEX_CONFIG: JSON.stringify(config) };
}

/** The last rule that matches holds. A read outside the tree asks all the same, as `external_directory`. */
const OPENCODE_PERMISSION = {
  "*": "ask",
  ...Object.fromEntries(["edit", "bash", "webfetch", "websearch", "external_directory"].map((tool) => [tool, "ask"])),
  ...Object.fromEntries(["read", "glob", "grep", "list", "todowrite", "skill"].map((tool) => [tool, "allow"])),
  ...Object.fromEntries(["question", "plan_enter", "plan_exit"].map((tool) => [tool, "deny"])),
  // A subagent's requests are never passed on, so it would wait for ever.
  task: "deny",
};

export function opencodeEnv(env: Env): Env {
  return {
    OPENCODE_PERMISSION: JSON.stringify(OPENCODE_PERMISSION),
    OPENCODE_DISABLE_PROJECT_CONFIG: "1",
    OPENCODE_CONFIG_CONTENT: JSON.stringify({
      ...settingsIn(env.OPENCODE_CONFIG_CONTENT),
      // These run the repository's own programs after an edit, unasked.
      formatter: false,
      lsp: false,
    }),
    // It also serves HTTP on loopback, where any local program could answer its requests.
    OPENCODE_SERVER_PASSWORD: randomBytes(24).toString("hex"),
  };
}

/** Or else it takes its newest model for an old one that was chosen, and does not say so. */
export const claudeEnv = (): Env => ({ CLAUDE_CODE_DISABLE_LEGACY_MODEL_REMAP: "1" });

export const CLAUDE_SESSION = {
  claudeCode: { options: { settingSources: ["user"], allowDangerouslySkipPermissions: false } },
};

export const GROK_SESSION = { yoloMode: false, autoMode: false };
