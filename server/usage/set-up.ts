import type { Command } from "commander";
import { loading } from "./loading.ts";

export function addInit(program: Command): void {
  program
    .command("init")
    .description("make a workspace here; with --demo, reset the demo")
    .action(loading(() => import("../commands/init.ts")));
}

export function addDoctor(program: Command): void {
  program
    .command("doctor")
    .description("try Node, the config, the crews and each source, and say how to fix what fails")
    .option("--declared", "check the files only")
    .action(loading(() => import("../commands/doctor.ts")));
}
