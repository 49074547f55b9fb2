// The command line. Each command's code loads only when it runs.
import { Command, CommanderError } from "commander";
import { version } from "../package.json";
import { explain } from "./errors.ts";
import { interrupt } from "./interrupt.ts";
import { addAlerts } from "./usage/alerts.ts";
import { withoutTyped } from "./usage/discreet.ts";
import { addGrants } from "./usage/grants.ts";
import { addIngress } from "./usage/ingress.ts";
import { addLook } from "./usage/look.ts";
import { addLint, addPacks } from "./usage/packs.ts";
import { addPrograms } from "./usage/programs.ts";
import { addDispatch, addRun, addVerify } from "./usage/runs.ts";
import { addSetUp } from "./usage/set-up.ts";
import { addSpec } from "./usage/spec.ts";
import { addSync } from "./usage/sync.ts";
import { addTelegram } from "./usage/telegram.ts";
import { addWorkflows } from "./usage/workflows.ts";

const program = new Command("foreman")
  .description("Who stalled, looped, dropped a handoff or waits on you: a read-only board for crews of AI agents.")
  .version(version)
  .option("-C <dir>", "use the workspace in this folder")
  .option("--demo", "run against a simulated account")
  .option(
    "--source <kind[:path]>",
    "read gbot, app[:DIR], capture:DIR, claude[:DIR], codex[:DIR] or runs; may be repeated",
    (value, list: string[] | undefined) => [...(list ?? []), value],
  )
  .option("--now <time>", "judge as of this ISO time, and ignore later entries")
  .option("--json", "print the result as JSON")
  .configureHelp({ showGlobalOptions: true })
  .configureOutput({
    outputError: (text, write) => write(`${withoutTyped(text).replace(/^error:/, "foreman:")}See --help.\n`),
  })
  .helpCommand(false)
  .exitOverride()
  .addHelpText(
    "after",
    `
Examples:
  foreman --demo board                     look around, with no account
  foreman report --since 8h                what happened overnight
  foreman report --json --fail-on stopped  exit 1 if a bot waits on you or has stopped
  foreman sync plan                        what it takes to make the account as declared`,
  );

program.commandsGroup("Look:");
addLook(program);
program.commandsGroup("Decide:");
addSpec(program);
addVerify(program);
addGrants(program);
addLint(program);
addIngress(program);
addAlerts(program);
program.commandsGroup("Change:");
addSync(program);
addDispatch(program);
addRun(program);
addWorkflows(program);
addTelegram(program);
addPacks(program);
program.commandsGroup("Set up:");
addSetUp(program);
addPrograms(program);

async function fail(failure: unknown): Promise<never> {
  const { plain } = await import("./text/plain.ts");
  let text: string;
  let exitCode = 2;
  try {
    const { error, fix } = explain(failure);
    text = `${error}\n${fix}`;
    exitCode = (failure as { exitCode?: number }).exitCode ?? exitCode;
  } catch {
    const detail = process.env.FOREMAN_DEBUG && failure instanceof Error ? failure.stack : String(failure);
    text = `${detail}\nThis is a bug in foreman. Please report it, with what FOREMAN_DEBUG=1 prints.`;
  }
  process.stderr.write(`${text.startsWith("REFUSED:") ? "" : "foreman: "}${plain(text)}\n`);
  await new Promise((flushed) => process.stdout.write("", flushed));
  process.exit(exitCode);
}

// A reader that has seen enough, such as `head`, is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) =>
  process.exit(error.code === "EPIPE" ? process.exitCode : 2),
);
process.on("uncaughtException", (error) => void fail(error));
process.on("SIGINT", () => interrupt(130)).on("SIGTERM", () => interrupt(143));

if (process.argv.length <= 2) program.outputHelp();
else
  void program.parseAsync().catch(async (error: unknown) => {
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
    else await fail(error);
  });
