import type { Command } from "commander";
import { loading } from "./loading.ts";

export function addAlerts(program: Command): void {
  program
    .command("ack <bot>")
    .description("silence a bot's finding until it changes")
    .option("--for <length>", "or until this much time has passed, such as 2h")
    .action(loading(() => import("../commands/ack.ts")));
  program
    .command("alerts")
    .description("test: try the destinations that `watch` sends alerts to")
    .command("test")
    .description("send a test message to each destination, and ping the heartbeat; exit 1 if one fails")
    .action(loading(() => import("../commands/alerts-test.ts")));
}
