import type { Command } from "commander";
import { loading } from "./loading.ts";

export function addTelegram(program: Command): void {
  program
    .command("telegram")
    .description("bring workflows and their gates to a Telegram chat")
    .action(loading(() => import("../commands/telegram.ts")));
}
