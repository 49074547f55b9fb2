import type { Command } from "commander";
import { loading } from "./loading.ts";

export function addSync(program: Command): void {
  const sync = program.command("sync").description("plan, apply, import: keep the account equal to the crews in git");
  const plans = (command: Command) =>
    command
      .option("--prune", "delete what foreman manages and no crew declares any more")
      .option("--rebind", "drop the bindings that this account does not list, and bind those by name")
      .option("--retry-uncertain", "create again what the host accepted but does not list");
  plans(sync.command("plan").description("show what would change; it changes nothing"))
    .option("--out <file>", "save the plan, to apply exactly this")
    .option("--exit-code", "exit 1 if there are changes")
    .action(loading(() => import("../commands/sync-plan.ts")));
  plans(sync.command("apply [file]").description("change the account, by a new plan or a saved one"))
    .option("--approve", "do not ask")
    .option("--allow-dirty", "apply crew files that are not committed")
    .option("--allow-mass-delete", "allow deleting more than a third of the managed bots")
    .action(loading(() => import("../commands/sync-apply.ts")));
  sync
    .command("import")
    .description("write a crew file from the account; it overwrites nothing")
    .action(loading(() => import("../commands/sync-import.ts")));
}
