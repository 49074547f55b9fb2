import { ADVISORY, gate, gateEntry } from "../grants/gate.ts";
import { warningsAbout } from "../grants/roster.ts";
import { readGrants } from "../grants/store.ts";
import { typedName, typedScope } from "../grants/typed.ts";
import { Ledger } from "../ledger/ledger.ts";
import { iso } from "../model/time.ts";
import { renderDecision } from "../terminal/grants.ts";
import type { Flags } from "./context.ts";
import { openGrants } from "./grants-session.ts";

export async function run(flags: Flags & { service: string; scope: string }, name: string): Promise<number> {
  const { dataDir, now, roster, show } = await openGrants(flags);
  const bot = roster.find(typedName("BOT", name));
  const [service, scope] = [typedName("--service", flags.service), typedScope(flags.scope)];
  const decision = gate({ grants: readGrants(dataDir), bot, service, scope, now, brokenCrew: roster.brokenCrew });
  const asOf = flags.now === undefined ? undefined : iso(now);
  await new Ledger(dataDir).append({ ...gateEntry(bot.name, service, scope, decision), asOf });
  const warnings = warningsAbout(bot, roster);
  show({ bot: bot.name, service, scope, ...decision, advisory: ADVISORY, warnings }, renderDecision);
  return decision.verdict === "allowed" ? 0 : 1;
}
