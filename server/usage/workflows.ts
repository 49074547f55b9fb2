import type { Command } from "commander";
import { loading } from "./loading.ts";

type Verb = "start" | "approve" | "reject" | "answer" | "assign" | "retry" | "skip" | "cancel" | "carry";

export function addWorkflows(program: Command): void {
  const workflow = program
    .command("workflow")
    .description("start, approve, reject, …: phases of work, with a person at the gates");
  const looks = (usage: string, name: "list" | "show") =>
    workflow.command(usage).action(loading(async () => ({ run: (await import("../commands/workflow.ts"))[name] })));
  const acts = (name: Verb, rest = "") =>
    workflow
      .command(`${name} ${rest}`.trim(), { hidden: name === "carry" })
      .action(loading(async () => ({ run: (await import("../commands/workflow-act.ts"))[name] })));
  const moves = (name: Verb, rest: string) =>
    acts(name, rest).option("--detach", "return at once, and leave it running");
  const decides = (name: Verb, rest: string) =>
    moves(name, rest).option("--gate <id>", "do nothing unless this gate is the open one");

  looks("list", "list").description("list those that were started, and those that can be");
  moves("start", "<name> <request>")
    .description("start one, such as feature, and go on to its first gate")
    .option("--repo <dir>", "the git repository (default: the workspace's)")
    .option("--bot <name>", "who takes the phases that name no bot (default: the first local member)")
    .option("--tech-stack <text>", "what to build with (default: .specify/memory/tech-stack.md)")
    .option("--verify <command>", "the project's linters and tests (default: found in the repository)")
    .option("--pr", "open a pull request in place of its merge")
    .option("--approve", "go ahead with a request that reads as irreversible");
  looks("show <id>", "show").description("show its phases, and what waits at its gate");
  decides("approve", "<id>").description("approve what its gate shows, and go on");
  decides("reject", "<id> [note]").description("send the phase back, with a note").option("--note <text>", "the note");
  decides("answer", "<id> <answer>").description("answer its questions, or tell a phase that is stuck what to do");
  moves("assign", "<id> <bot>")
    .description("give what is left to another bot")
    .option("--phase <name>", "only this phase")
    .option("--task <id>", "only this task");
  decides("skip", "<id> <task>").description("go on without a task that is stuck");
  decides("retry", "<id>").alias("resume").description("carry on after a failure, Ctrl-C or a crash");
  acts("cancel", "<id>").description("stop its runs and end it; its work is kept");
  acts("carry");
}
