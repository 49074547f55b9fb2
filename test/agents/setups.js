// Each real agent, set up to speak only to a scripted model, and the tool calls that it understands.
import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { put } from "../../fixtures/layout.js";
import { call } from "./model.js";

const installed = (path) => fileURLToPath(new URL(`node_modules/${path}`, import.meta.url));

/** A folder for PATH. With no install script run, OpenCode's binary is where its platform's package has it. */
export function linkAgents(folder) {
  mkdirSync(folder, { recursive: true });
  symlinkSync(installed(".bin/codex-acp"), join(folder, "codex-acp"));
  symlinkSync(installed(`opencode-${process.platform}-${process.arch}/bin/opencode`), join(folder, "opencode"));
  return folder;
}

const run = (cmd, more) => call("exec_command", { cmd, yield_time_ms: 3000, ...more });

export const codex = {
  setUp(home, url) {
    put(
      join(home, ".codex", "config.toml"),
      `model = "mock"
model_provider = "mock"
check_for_update_on_startup = false
web_search = "disabled"
analytics.enabled = false
feedback.enabled = false
otel.metrics_exporter = "none"

[features]
plugins = false
remote_plugin = false
apps = false
daemon_auto_start = false
daemon_updates = false

[model_providers.mock]
name = "mock"
base_url = "${url}/v1"
env_key = "MOCK_KEY"
wire_api = "responses"
request_max_retries = 0
stream_max_retries = 1
`,
    );
    return { MOCK_KEY: "dummy" };
  },
  write: (path, line) =>
    run(`apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: ${path}\n+${line}\n*** End Patch\nEOF`),
  run: (command) => run(command, { sandbox_permissions: "require_escalated", justification: "It has to write." }),
};

export const opencode = {
  setUp(home, url) {
    const options = { baseURL: `${url}/v1`, apiKey: "dummy" };
    put(join(home, ".config", "opencode", "opencode.json"), {
      share: "disabled",
      enabled_providers: ["mock"],
      model: "mock/first",
      small_model: "mock/first",
      provider: { mock: { npm: "@ai-sdk/openai-compatible", options, models: { first: {}, second: {} } } },
    });
    const off = ["AUTOUPDATE", "MODELS_FETCH", "DEFAULT_PLUGINS", "LSP_DOWNLOAD", "CLAUDE_CODE", "EXTERNAL_SKILLS"];
    return {
      ...Object.fromEntries(off.map((name) => [`OPENCODE_DISABLE_${name}`, "1"])),
      OPENCODE_PURE: "1",
      // It would install its plugin package at every start.
      npm_config_offline: "true",
    };
  },
  write: (filePath, line) => call("write", { filePath, content: `${line}\n` }),
  run: (command) => call("bash", { command, description: "Runs a command" }),
};
