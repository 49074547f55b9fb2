// Every command and flag. Declaring them loads none of their code.
import type { Command } from "commander";
import { addAlerts } from "./alerts.ts";
import { addGrants } from "./grants.ts";
import { addIngress } from "./ingress.ts";
import { addLook } from "./look.ts";
import { addLint, addPacks } from "./packs.ts";
import { addPrograms, addShortcuts } from "./programs.ts";
import { addDispatch, addRun, addVerify } from "./runs.ts";
import { addDoctor, addInit } from "./set-up.ts";
import { addSpec } from "./spec.ts";
import { addSync } from "./sync.ts";
import { addTelegram } from "./telegram.ts";
import { addWorkflows } from "./workflows.ts";

const EXAMPLES = `
Examples:
  foreman --demo board                      look around, with no account
  foreman report --since 8h                 what happened overnight
  foreman report --json --fail-on stopped   exit 1 if a bot waits or has stopped
  foreman verify r-1a2b3c4d                 have a run checked by another bot
  foreman sync plan                         how the account differs from crews/
  foreman workflow start feature "Add CSV"  from a request to merged work`;

const GROUPS = {
  "Look:": [addLook, addDoctor, addPrograms],
  "Decide:": [addSpec, addVerify, addGrants, addLint, addIngress, addAlerts],
  "Change:": [addInit, addSync, addDispatch, addRun, addWorkflows, addTelegram, addPacks, addShortcuts],
};

export function addCommands(program: Command): void {
  program
    .description("Who stalled, looped, dropped a handoff or waits on you: a read-only board for crews of AI agents.")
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
    .helpCommand(false)
    .addHelpText("after", EXAMPLES);
  for (const [heading, adds] of Object.entries(GROUPS)) {
    program.commandsGroup(heading);
    for (const add of adds) add(program);
  }
}
