// Whether a bot's grants cover a scope. Pure.
import type { Entry } from "../ledger/row.ts";
import { type Grant, type Grantee, belongsTo, distinct, hasName, isLive, sameName } from "./grant.ts";

export const ADVISORY =
  "The gate is advisory: it binds foreman's records, and cannot restrain a hosted bot, which can use every login on the shared computer.";

export interface Decision {
  verdict: "allowed" | "held" | "denied";
  reason: string;
}

interface Question {
  grants: Grant[];
  bot: Grantee;
  service: string;
  scope: string;
  now: number;
  /** A crew file that has an error, and so may hide the bot's `needs_approval`. */
  brokenCrew?: string;
}

/** The bot's live grants, those under its former names too. */
export const grantsOf = (grants: Grant[], bot: Grantee, now: number): Grant[] =>
  grants.filter((grant) => belongsTo(grant, bot) && isLive(grant, now));

function whyNot({ grants, bot, service, scope, now }: Question): string | undefined {
  const own = grants.filter((grant) => belongsTo(grant, bot) && sameName(grant.service, service));
  if (own.length === 0) return `${bot.name} has no grant for ${service}`;
  const live = distinct(grantsOf(own, bot, now).flatMap(({ scopes }) => scopes));
  if (hasName(live, scope)) return undefined;
  const lapsed = own.findLast(({ scopes }) => live.length === 0 || hasName(scopes, scope));
  return lapsed
    ? `${bot.name}'s grant for ${service} expired at ${lapsed.expiresAt}`
    : `${bot.name}'s grant for ${service} covers ${live.join(", ")}, and not the scope ${scope}`;
}

export function gate(question: Question): Decision {
  const { bot, service, scope, brokenCrew } = question;
  const refusal = whyNot(question);
  if (refusal) return { verdict: "denied", reason: refusal };
  const covered = `${bot.name}'s grant for ${service} covers ${scope}`;
  if (hasName(bot.needsApproval ?? [], scope))
    return { verdict: "held", reason: `${covered}, but its needs_approval leaves that scope to a person` };
  if (brokenCrew)
    return { verdict: "held", reason: `${covered}, but ${brokenCrew} has an error, so needs_approval is unknown` };
  return { verdict: "allowed", reason: covered };
}

export const gateEntry = (bot: string, service: string, scope: string, { verdict, reason }: Decision): Entry => ({
  type: "gate",
  name: bot,
  service,
  scope,
  verdict,
  reason,
});
