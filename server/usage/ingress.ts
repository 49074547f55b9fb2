import type { Command } from "commander";
import { loading } from "./loading.ts";

export function addIngress(program: Command): void {
  program
    .command("ingress")
    .description("take signed webhooks as evidence that a routine ran; `ingress list` shows them")
    .option("--port <number>", "the port to listen on (default: the config's, or 8789)")
    .option("--host <address>", "the IP address to listen on (default: 127.0.0.1)")
    .action(loading(() => import("../commands/ingress.ts")))
    .command("list")
    .description("list the deliveries that are kept, oldest first")
    .option("--hook <name>", "only this hook's")
    .option("--status <status>", "only those verified, rejected, repeated or captured")
    .option("--bot <name>", "only this bot's check-ins")
    .option("--since <time>", "only since an ISO time, or a length such as 8h")
    .option("--limit <number>", "only the latest so many (default: 100; all with --json)")
    .option("--bodies", "show the start of each body, with secrets masked")
    .action(loading(() => import("../commands/ingress-list.ts")));
}
