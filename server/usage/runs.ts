import { type Command, Option } from "commander";
import { loading } from "./loading.ts";

export function addVerify(program: Command): void {
  program
    .command("verify [run]")
    .description("have a checker grade a run; exit 0 only on approve")
    .option("--claim <bot>", "check a bot's claims of this shift that came from no run")
    .option("--checker <bot>", "who checks (default: a bot declared with role: checker)")
    .option("--wait <seconds>", "how long to wait for the answer (default: 300; for a local checker, the deadline)")
    .option("--rework", "hand a local run's findings back to its worker, three rounds at most")
    .option("--approve", "send the request even if it closes an approval card")
    .action(loading(() => import("../commands/verify.ts")));
}

export function addRun(program: Command): void {
  const run = program.command("run").description("list, show, logs, steer, stop, merge, …: the runs, and their work");
  const looks = (usage: string, name: "list" | "show") =>
    run.command(usage).action(loading(async () => ({ run: (await import("../commands/run.ts"))[name] })));
  const controls = (usage: string, name: "steer" | "stop" | "approve" | "deny" | "merge" | "clean") =>
    run.command(usage).action(loading(async () => ({ run: (await import("../commands/run-control.ts"))[name] })));
  const works = (usage: string, name: "resume" | "supervise") =>
    run
      .command(usage, { hidden: name === "supervise" })
      .action(loading(async () => ({ run: (await import("../commands/run-work.ts"))[name] })));
  const APPROVE = ["--approve", "go ahead with a message that reads as irreversible"] as const;

  looks("list", "list").description("list the runs");
  looks("show <run>", "show").description("show a run's task, evidence and verdicts");
  run
    .command("logs <run>")
    .description("print a local run's transcript")
    .option("-f, --follow", "go on until it ends")
    .option("--review", "its checker's transcript")
    .addOption(new Option("--diff", "its diff").conflicts(["check", "review", "follow"]))
    .addOption(new Option("--check", "the output of its --verify command").conflicts(["review", "follow"]))
    .action(loading(() => import("../commands/run-logs.ts")));
  controls("approve <run> [request]", "approve").description("let a local run do what it asks, this once");
  controls("deny <run> [request]", "deny").description("turn down what it asks");
  controls("steer <run> <message>", "steer")
    .description("speak to its agent while it works")
    .option(...APPROVE);
  controls("stop <run>", "stop").description("end its agent and all that it started, and keep the work");
  works("resume <run> [message]", "resume")
    .description("set its agent to work again")
    .option("--detach", "return at once")
    .option(...APPROVE);
  works("supervise", "supervise");
  controls("merge <run>", "merge")
    .description("merge an approved run into the branch that it started from")
    .option("--acknowledge", "take findings above low as they are")
    .option("--pr", "open a pull request through gh instead");
  controls("clean [runs...]", "clean")
    .description("remove worktree and branch, and keep the evidence (default: of every merged run)")
    .option("--force", "discard unmerged work");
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
    .option("--repo <dir>", "the git repository for a local member (default: the workspace's)")
    .option("--detach", "return at once, and leave a local member at work")
    .option("--service <name>", "ask the gate about this service first")
    .option("--scope <name>", "and this scope")
    .option("--approve", "go ahead with what is irreversible, is held by the gate, or closes an approval card")
    .action(loading(() => import("../commands/dispatch.ts")));
}
