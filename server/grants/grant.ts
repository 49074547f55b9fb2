import { nameKey } from "../model/crew.ts";

/** What one bot is meant to do at one service. Times are ISO 8601. */
export interface Grant {
  bot: string;
  service: string;
  scopes: string[];
  /** Where the credential is kept. foreman never looks there. */
  ref: string;
  grantedAt?: string;
  expiresAt?: string;
  note?: string;
}

/** A bot as grants know it: a declared one, or just a name. */
export interface Grantee {
  name: string;
  previously?: string[];
  needsApproval?: string[];
}

export const sameName = (one: string, other: string): boolean => nameKey(one) === nameKey(other);

export const hasName = (names: string[], name: string): boolean => names.some((each) => sameName(each, name));

/** Each name once, in its first spelling. */
export function distinct(names: string[]): string[] {
  const seen = new Set<string>();
  return names.filter((name) => !seen.has(nameKey(name)) && seen.add(nameKey(name)));
}

export const namesOf = ({ name, previously = [] }: Grantee): string[] => [name, ...previously];

export const belongsTo = (grant: Grant, bot: Grantee): boolean => hasName(namesOf(bot), grant.bot);

export const isLive = ({ expiresAt }: Grant, now: number): boolean =>
  expiresAt === undefined || now < Date.parse(expiresAt);
