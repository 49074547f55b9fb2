import { belongsTo, isLive } from "../grants/grant.ts";
import { warningsAbout } from "../grants/roster.ts";
import { readGrants } from "../grants/store.ts";
import { typedName } from "../grants/typed.ts";
import { renderGrants } from "../terminal/grants.ts";
import type { Flags } from "./context.ts";
import { openGrants } from "./grants-session.ts";

export async function run(flags: Flags, name: string | undefined): Promise<number> {
  const { dataDir, now, roster, show } = await openGrants(flags);
  const only = name === undefined ? undefined : roster.find(typedName("BOT", name));
  const grants = readGrants(dataDir)
    .filter((grant) => !only || belongsTo(grant, only))
    .map((grant) => {
      const bot = roster.find(grant.bot);
      return { ...grant, bot: bot.name, declared: bot.kind !== "undeclared", expired: !isLive(grant, now) };
    });
  show({ grants, warnings: only ? warningsAbout(only, roster) : roster.problems }, renderGrants);
  return 0;
}
