import { withGrant } from "../grants/change.ts";
import { type Grant, isLive } from "../grants/grant.ts";
import { storedTime } from "../grants/moment.ts";
import { warningsAbout } from "../grants/roster.ts";
import { changeGrants } from "../grants/store.ts";
import { typedExpiry, typedName, typedReference, typedScopes } from "../grants/typed.ts";
import { renderGranted } from "../terminal/grants.ts";
import type { Flags } from "./context.ts";
import { openGrants } from "./grants-session.ts";

interface GrantFlags extends Flags {
  service: string;
  scopes: string;
  ref: string;
  expires?: string;
  note?: string;
}

export async function run(flags: GrantFlags, name: string): Promise<number> {
  const { dataDir, now, roster, show } = await openGrants(flags);
  const ref = typedReference(flags.ref);
  const bot = roster.find(typedName("BOT", name));
  const grant: Grant = {
    bot: bot.name,
    service: typedName("--service", flags.service),
    scopes: typedScopes(flags.scopes),
    ref,
    grantedAt: storedTime(now),
    expiresAt: flags.expires === undefined ? undefined : typedExpiry(flags.expires, now),
    note: flags.note === undefined ? undefined : typedName("--note", flags.note),
  };
  const { replaced, warnings } = await changeGrants(dataDir, (grants) => withGrant(grants, bot, grant));
  const past = isLive(grant, now) ? [] : ["This grant has already expired, so it allows nothing."];
  show({ grant, replaced, warnings: [...warningsAbout(bot, roster), ...past, ...warnings] }, renderGranted);
  return 0;
}
