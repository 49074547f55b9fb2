// The command line. Each command's code loads only when it runs.
import { Command, CommanderError } from "commander";
import { version } from "../package.json";
import { explain } from "./errors.ts";
import { interrupt } from "./interrupt.ts";
import { withoutTyped } from "./usage/discreet.ts";
import { addCommands } from "./usage/index.ts";

const program = new Command("foreman")
  .version(version)
  .configureOutput({
    outputError: (text, write) => write(`${withoutTyped(text).replace(/^error:/, "foreman:")}See --help.\n`),
  })
  .exitOverride();
addCommands(program);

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
// SIGBREAK is Ctrl-Break on Windows.
for (const key of ["SIGINT", "SIGBREAK"]) process.on(key, () => interrupt(130));
process.on("SIGTERM", () => interrupt(143));

if (process.argv.length <= 2) program.outputHelp();
else
  void program.parseAsync().catch(async (error: unknown) => {
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
    else await fail(error);
  });
