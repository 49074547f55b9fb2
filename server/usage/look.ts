import type { Command } from "commander";
import { loading } from "./loading.ts";

export const NO_LOCAL = ["--no-local", "hide Claude Code and Codex sessions"] as const;

export function addLook(program: Command): void {
  const showsShift = (command: Command) =>
    command
      .option("--since <time>", "start the shift at an ISO time, or this long ago (8h, 2d)")
      .option(...NO_LOCAL)
      .option("--markdown", "print Markdown, for a ticket or a chat")
      .option("--html <file>", "also write the board as one self-contained page")
      .option("--png <file>", "also write a picture of the board, using a browser on this machine");

  program
    .command("board")
    .description("serve the live board on 127.0.0.1")
    .option("--port <number>", "the port (default: the config's, or 8788)")
    .option(...NO_LOCAL)
    .option("--open", "open it in a browser")
    .option("--or-demo", "show the demo if there is no source")
    .action(loading(() => import("../commands/board.ts")));
  showsShift(program.command("report").description("print the shift: who needs you, and the evidence"))
    .option("--line", "print one plain line, for a status bar")
    .option("--fail-on <state>", "exit 1 if a card is in this state or a worse one")
    .action(loading(() => import("../commands/report.ts")));
  showsShift(program.command("watch").description("keep the report up to date")).action(
    loading(() => import("../commands/watch.ts")),
  );
  program
    .command("capture <dir>")
    .description("save what foreman holds, secrets masked, to be checked offline")
    .action(loading(() => import("../commands/capture.ts")));

  program
    .command("inspect")
    .description("compare what is declared with what is live, with collisions, slots and provenance")
    .action(loading(() => import("../commands/inspect.ts")));
  program
    .command("crew")
    .description("status: each declared bot, what wakes it, and when it was last seen")
    .command("status")
    .description("list each declared bot, its routines and when it was last seen; then findings")
    .action(loading(() => import("../commands/crew-status.ts")));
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
    .action(loading(() => import("../commands/audit.ts")));
}
