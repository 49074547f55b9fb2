// Granting and revoking. Pure.
import { ForemanError } from "../errors.ts";
import { suggest } from "../files/problems.ts";
import { type Grant, type Grantee, belongsTo, distinct, hasName, sameName } from "./grant.ts";
import type { Change } from "./store.ts";

/** A new grant replaces what the bot had at that service, so what was typed is all that it has there. */
export function withGrant(grants: Grant[], bot: Grantee, grant: Grant): Change & { replaced: Grant[] } {
  const { service, scopes, ref, expiresAt } = grant;
  const isReplaced = (old: Grant) => belongsTo(old, bot) && sameName(old.service, service);
  const place = grants.findIndex(isReplaced);
  const kept = grants.filter((old) => !isReplaced(old));
  return {
    grants: kept.toSpliced(place === -1 ? kept.length : place, 0, grant),
    replaced: grants.filter(isReplaced),
    entries: [{ type: "grant", name: bot.name, service, scopes, ref, expiresAt }],
  };
}

/** Revoking what is not there is refused: after a slip in a name, the real grant would still stand. */
function requireAll(wanted: string[], held: string[], lacks: string): void {
  const missing = wanted.find((name) => !hasName(held, name));
  if (missing === undefined) return;
  const fix = suggest(missing, distinct(held), "`foreman grants list` shows what there is.");
  throw new ForemanError(`${lacks} ${missing}, so nothing was revoked`, fix, { exitCode: 1 });
}

/** With no `service`, every service; with no `scopes`, every scope. `revoked` holds the scopes that were taken. */
export function withoutGrant(
  grants: Grant[],
  bot: Grantee,
  { service, scopes }: { service?: string; scopes?: string[] },
): Change & { revoked: Grant[] } {
  const own = grants.filter((grant) => belongsTo(grant, bot));
  const chosen = own.filter((grant) => service === undefined || sameName(grant.service, service));
  const grantees = grants.map((grant) => grant.bot);
  const services = own.map((grant) => grant.service);
  const held = chosen.flatMap((grant) => grant.scopes);
  if (own.length === 0) requireAll([bot.name], grantees, "there is no grant to");
  if (service !== undefined) requireAll([service], services, `${bot.name} has no grant for`);
  requireAll(scopes ?? [], held, `${bot.name} does not have the scope`);

  const goes = (scope: string) => scopes === undefined || hasName(scopes, scope);
  const narrowed = (grant: Grant, keep: (scope: string) => boolean): Grant[] =>
    grant.scopes.some(keep) ? [{ ...grant, scopes: grant.scopes.filter(keep) }] : [];
  const revoked = chosen.flatMap((grant) => narrowed(grant, goes));
  return {
    grants: grants.flatMap((grant) => (chosen.includes(grant) ? narrowed(grant, (scope) => !goes(scope)) : [grant])),
    revoked,
    entries: revoked.map((grant) => ({ type: "revoke", name: bot.name, service: grant.service, scopes: grant.scopes })),
  };
}
