// The command line. Each command's code loads only when it runs.
import { Command, CommanderError } from "commander";
import { version } from "../package.json";
import { explain } from "./errors.ts";

/** A command takes the flags, its own and the shared ones, then its arguments, and gives its exit code. */
type Run = (flags: never, ...args: never[]) => Promise<number>;

function loading(load: () => Promise<{ run: Run }>) {
  return async function (this: Command): Promise<void> {
    const { run } = await load();
    process.exitCode = await run(this.optsWithGlobals() as never, ...(this.processedArgs as never[]));
  };
}

const program = new Command("foreman")
  .description("Who stalled, looped, dropped a handoff or waits on you: a read-only board for crews of AI agents.")
  .version(version)
  .option("-C <dir>", "use the workspace in this folder")
  .option("--demo", "run against a simulated account")
  .option(
    "--source <kind[:path]>",
    "read gbot, app[:DIR] or capture:DIR; may be repeated",
    (value, list: string[] | undefined) => [...(list ?? []), value],
  )
  .option("--now <time>", "judge as of this ISO time, and ignore later entries")
  .option("--json", "print the result as JSON")
  .configureHelp({ showGlobalOptions: true })
  .configureOutput({ outputError: (text, write) => write(`${text.replace(/^error:/, "foreman:")}See --help.\n`) })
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

const showsShift = (command: Command) =>
  command
    .option("--since <time>", "start the shift at an ISO time, or this long ago (8h, 2d)")
    .option("--markdown", "print Markdown, for a ticket or a chat")
    .option("--html <file>", "also write the board as one self-contained page")
    .option("--png <file>", "also write a picture of the board, using a browser on this machine");

program.commandsGroup("Look:");
program
  .command("board")
  .description("serve the live board on 127.0.0.1")
  .option("--port <number>", "the port (default: the config's, or 8788)")
  .option("--open", "open it in a browser")
  .option("--or-demo", "show the demo if there is no source")
  .action(loading(() => import("./commands/board.ts")));
showsShift(program.command("report").description("print the shift: who needs you, and the evidence"))
  .option("--fail-on <state>", "exit 1 if a card is in this state or a worse one")
  .action(loading(() => import("./commands/report.ts")));
showsShift(program.command("watch").description("keep the report up to date")).action(
  loading(() => import("./commands/watch.ts")),
);
program
  .command("capture <dir>")
  .description("save what foreman holds, secrets masked, to be checked offline")
  .action(loading(() => import("./commands/capture.ts")));

program
  .command("inspect")
  .description("compare what is declared with what is live, with collisions, slots and provenance")
  .action(loading(() => import("./commands/inspect.ts")));
program
  .command("crew")
  .description("status: each declared bot, what wakes it, and when it was last seen")
  .command("status")
  .description("list each declared bot, its routines and when it was last seen; then findings")
  .action(loading(() => import("./commands/crew-status.ts")));
program
  .command("audit")
  .description("list the ledger, or verify its hash chain")
  .option("--verify", "check every row; exit 1 if one was edited, moved or removed")
  .option("--head <hash>", "verify, and check that a head noted earlier is still in the chain")
  .option("--type <type>", "only rows of this type, such as effect")
  .option("--state <state>", "only effects in this state: executing, done, failed or uncertain")
  .option("--bot <name>", "only rows about this bot or group, by name or id")
  .option("--since <time>", "only rows from an ISO time, or this long ago, on")
  .option("--limit <rows>", "only the latest rows (default: 100; all with --json)")
  .action(loading(() => import("./commands/audit.ts")));

program.commandsGroup("Change:");
const sync = program.command("sync").description("plan, apply, import: keep the account equal to the crews in git");
const plans = (command: Command) =>
  command
    .option("--prune", "delete what foreman manages and no crew declares any more")
    .option("--rebind", "forget the bindings and bind by name afresh, as on another account")
    .option("--retry-uncertain", "create again what the host accepted but does not list");
plans(sync.command("plan").description("show what would change; it changes nothing"))
  .option("--out <file>", "save the plan, to apply exactly this")
  .option("--exit-code", "exit 1 if there are changes")
  .action(loading(() => import("./commands/sync-plan.ts")));
plans(sync.command("apply [file]").description("change the account, by a new plan or a saved one"))
  .option("--approve", "do not ask")
  .option("--allow-dirty", "apply crew files that are not committed")
  .option("--allow-mass-delete", "allow deleting more than a third of the managed bots")
  .action(loading(() => import("./commands/sync-apply.ts")));
sync
  .command("import")
  .description("write a crew file from the account; it overwrites nothing")
  .action(loading(() => import("./commands/sync-import.ts")));

program.commandsGroup("Set up:");
program
  .command("init")
  .description("make a workspace here; with --demo, reset the demo")
  .action(loading(() => import("./commands/init.ts")));
program
  .command("doctor")
  .description("try Node, the config, the crews and each source, and say how to fix what fails")
  .option("--declared", "check the files only")
  .action(loading(() => import("./commands/doctor.ts")));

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
  process.stderr.write(`foreman: ${plain(text)}\n`);
  await new Promise((flushed) => process.stdout.write("", flushed));
  process.exit(exitCode);
}

// A reader that has seen enough, such as `head`, is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) =>
  process.exit(error.code === "EPIPE" ? process.exitCode : 2),
);
process.on("uncaughtException", (error) => void fail(error));
// Through `exit`, so that the terminal is restored and children are stopped.
process.on("SIGINT", () => process.exit(130)).on("SIGTERM", () => process.exit(143));

try {
  if (process.argv.length > 2) await program.parseAsync();
  else program.outputHelp();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else await fail(error);
}
