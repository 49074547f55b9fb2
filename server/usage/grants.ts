import type { Command } from "commander";
import { loading } from "./loading.ts";

/** A repeated flag adds to the list, where commander would keep only the last. */
const joined = (value: string, before: string | undefined): string => (before ? `${before},${value}` : value);

export function addGrants(program: Command): void {
  const grants = program.command("grants").description("grant, revoke, list: which bot is meant to use which service");
  grants
    .command("grant <bot>")
    .description("record a grant, in place of the bot's earlier one for that service")
    .requiredOption("--service <name>", "the service, such as github")
    .requiredOption("--scopes <a,b>", "what the bot may do there", joined)
    .requiredOption(
      "--ref <ref>",
      "where the credential is, never the secret: env:NAME, file:PATH, keychain:ITEM, op://…",
    )
    .option("--expires <time>", "an ISO time, or a length from now (12h, 30d)")
    .option("--note <text>", "why, for whoever reads the grants")
    .action(loading(() => import("../commands/grants-grant.ts")));
  grants
    .command("revoke <bot>")
    .description("take a bot's grants out of the records; the login itself goes on working")
    .option("--service <name>", "only this service (default: all)")
    .option("--scopes <a,b>", "only these scopes (default: all)", joined)
    .action(loading(() => import("../commands/grants-revoke.ts")));
  grants
    .command("list [bot]")
    .description("list the grants, expired ones too")
    .action(loading(() => import("../commands/grants-list.ts")));
  program
    .command("gate <bot>")
    .description("say whether a scope is allowed, held or denied; advisory; exit 0 only if allowed")
    .requiredOption("--service <name>", "the service")
    .requiredOption("--scope <name>", "one scope", joined)
    .action(loading(() => import("../commands/gate.ts")));
  program
    .command("exposure")
    .description("compare what grants declare with what the shared computer hands to every bot")
    .action(loading(() => import("../commands/exposure.ts")));
}
