import { withoutGrant } from "../grants/change.ts";
import { changeGrants } from "../grants/store.ts";
import { typedName, typedScopes } from "../grants/typed.ts";
import { renderRevoked } from "../terminal/grants.ts";
import type { Flags } from "./context.ts";
import { openGrants } from "./grants-session.ts";

export async function run(flags: Flags & { service?: string; scopes?: string }, name: string): Promise<number> {
  const { dataDir, roster, show } = await openGrants(flags);
  const bot = roster.find(typedName("BOT", name));
  const service = flags.service === undefined ? undefined : typedName("--service", flags.service);
  const scopes = flags.scopes === undefined ? undefined : typedScopes(flags.scopes);
  const { revoked, warnings } = await changeGrants(dataDir, (grants) => withoutGrant(grants, bot, { service, scopes }));
  show({ revoked, warnings: [...roster.problems, ...warnings] }, renderRevoked);
  return 0;
}
