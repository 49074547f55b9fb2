import { Argument, type Command, Option } from "commander";
import { loading } from "./loading.ts";
import { NO_LOCAL } from "./look.ts";

const agent = () =>
  new Option("--agent <name>", "the coding agent").choices(["claude", "codex", "opencode"]).makeOptionMandatory();

export function addPrograms(program: Command): void {
  program
    .command("mcp")
    .option(...NO_LOCAL)
    .description("serve read-only tools to an agent, by MCP on stdio")
    .action(loading(() => import("../commands/mcp.ts")));
  program
    .command("schema")
    .description("print the JSON Schema of the config, a crew, a workflow or a shift")
    .addArgument(new Argument("<name>", "which one").choices(["config", "crew", "workflow", "shift"]))
    .action(loading(() => import("../commands/schema.ts")));
}

export function addShortcuts(program: Command): void {
  const commands = program.command("commands").description("generate, install: shortcuts to foreman for coding agents");
  commands
    .command("generate")
    .description("print an agent's shortcut files")
    .addOption(agent())
    .option("--out <dir>", "write them to this folder instead")
    .action(loading(() => import("../commands/commands-generate.ts")));
  commands
    .command("install")
    .description("put them where the agent looks in this project; an edited or foreign file is kept")
    .addOption(agent())
    .option("--user", "install them for all your projects")
    .action(loading(() => import("../commands/commands-install.ts")));
}
