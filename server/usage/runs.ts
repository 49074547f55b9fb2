import type { Command } from "commander";
import { loading } from "./loading.ts";

export function addVerify(program: Command): void {
  program
    .command("verify [run]")
    .description("have a checker grade a run; exit 0 only on approve")
    .option("--claim <bot>", "check a bot's claims of this shift that came from no run")
    .option("--checker <bot>", "who checks (default: a bot declared with role: checker)")
    .option("--wait <seconds>", "how long to wait for the answer (default: 300)")
    .option("--approve", "send the request even if it closes an approval card")
    .action(loading(() => import("../commands/verify.ts")));
  const run = program.command("run").description("list, show: the runs, with their state and evidence");
  run
    .command("list")
    .description("list the runs")
    .action(loading(async () => ({ run: (await import("../commands/run.ts")).list })));
  run
    .command("show <run>")
    .description("show a run's task, evidence and verdicts")
    .action(loading(async () => ({ run: (await import("../commands/run.ts")).show })));
}

export function addDispatch(program: Command): void {
  program
    .command("dispatch <bot> <task>")
    .description("send a bot a task, as a run that can be verified")
    .option("--spec <id>", "the spec entry that it is to meet")
    .option("--no-spec", "send it with no spec entry, and record that")
    // Both flags share one value, so the last one given would win in silence.
    .on("option:spec", function (this: Command) {
      this.setOptionValue("namesSpec", true);
    })
    .on("option:no-spec", function (this: Command) {
      this.setOptionValue("waivesSpec", true);
    })
    .option("--service <name>", "ask the gate about this service first")
    .option("--scope <name>", "and this scope")
    .option("--approve", "go ahead with what is irreversible, is held by the gate, or closes an approval card")
    .action(loading(() => import("../commands/dispatch.ts")));
}
