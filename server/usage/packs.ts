import type { Command } from "commander";
import { loading } from "./loading.ts";

export function addLint(program: Command): void {
  program
    .command("lint")
    .description("scan crews and packs for prompt injection, and predict approval gates")
    .action(loading(() => import("../commands/lint.ts")));
}

export function addPacks(program: Command): void {
  const pack = program.command("pack").description("add, deploy, list, remove: crews that others wrote");
  pack
    .command("add <source>")
    .description("fetch, scan and pin a folder, a git URL[#ref] or a tarball; it runs nothing")
    .option("--name <name>", "the pack's name, if not the source's")
    .action(loading(() => import("../commands/pack-add.ts")));
  pack
    .command("deploy <name>")
    .description("write a pack into crews/; it overwrites no edit")
    .option("--trust", "say that you have read the pack, and trust it")
    .option("--accept-findings", "deploy it in spite of injection findings")
    .action(loading(() => import("../commands/pack-deploy.ts")));
  pack
    .command("list")
    .description("show each pack's state and pin")
    .action(loading(() => import("../commands/pack-list.ts")));
  pack
    .command("remove <name>")
    .description("forget a pack, and delete those of its files that were not edited")
    .action(loading(() => import("../commands/pack-remove.ts")));
}
