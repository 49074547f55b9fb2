import type { Command } from "commander";
import { loading } from "./loading.ts";

const repeated = (value: string, before: string[] | undefined): string[] => [...(before ?? []), value];

export function addSpec(program: Command): void {
  const spec = program
    .command("spec")
    .description("add, list, next, pass, fail, …: what done means, pinned in spec.json");
  const command = (
    usage: string,
    name: "add" | "list" | "next" | "pass" | "fail" | "supersede" | "adopt" | "restore",
  ) => spec.command(usage).action(loading(async () => ({ run: (await import("../commands/spec.ts"))[name] })));
  const asks = (adds: Command) =>
    adds
      .option("--category <name>", "such as feature or fix (default: functional)")
      .option("--requires <id>", "an entry that has to pass first; may be repeated", repeated)
      .option("--files <patterns>", "the only paths that the work may change, apart by commas", repeated)
      .option("--forbid <patterns>", "paths that it may not change, apart by commas", repeated)
      .option("--interfaces <a|b>", 'signatures and formats that it has to keep to, apart by "|"', repeated)
      .option("--constraints <a|b>", 'rules for how it is done, apart by "|"', repeated)
      .option("--verify <command>", "a shell command that has to exit 0 on a local member's work", repeated);
  const STEPS = ["--steps <a|b>", 'what a checker has to see, apart by "|"', repeated] as const;

  asks(
    command("add <description>", "add")
      .description("add an entry, and pin it")
      .requiredOption(...STEPS),
  );
  spec
    .command("import [file]")
    .description("add the open items of a Beads export, once each (default: .beads/issues.jsonl)")
    .option("--dry-run", "show what would be added, and change nothing")
    .action(loading(() => import("../commands/spec-import.ts")));
  command("list", "list").description("list the entries");
  command("next", "next").description("show the first open entry whose prerequisites pass");
  command("pass <id>", "pass").description("mark an entry as passing; refused without a checker's approval");
  command("fail <id>", "fail").description("reopen an entry");
  asks(
    command("supersede <id> [description]", "supersede")
      .description("replace an entry with a new one, and keep the old")
      .option(...STEPS),
  );
  command("adopt [ids...]", "adopt")
    .description("attest entries that this ledger never saw, as in a fresh clone")
    .option("--result", "also take on trust that the entries named passed or were reopened elsewhere");
  command("restore", "restore").description("put edited or deleted entries back as the ledger has them");
}
