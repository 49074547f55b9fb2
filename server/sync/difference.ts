import type { Declaration } from "../model/binding.ts";
import type { Profile } from "../model/crew.ts";
import { type Agent, bareName } from "../model/observation.ts";

export type Field = "name" | keyof Profile;

export interface Difference {
  field: Field;
  /** Null for something that does not exist yet. */
  from: string | boolean | null;
  to: string | boolean;
}

const PROFILE_FIELDS = ["title", "avatarShape", "avatarColor", "notify", "hidden", "instructions"] as const;

/** The host trims text, and line endings are no difference that anyone means. */
export const tidy = (text: string): string => text.replace(/\r\n?/g, "\n").trim();

const same = (a: string | boolean, b: string | boolean) =>
  typeof a === "string" && typeof b === "string" ? tidy(a) === tidy(b) : a === b;

export const hasName = (agent: Agent, name: string): boolean => same(bareName(agent), name) || same(agent.name, name);

/** One text for one set of members, in whatever order. */
export const setOf = (members: string[]): string => JSON.stringify([...new Set(members)].toSorted());

export const declaredProfile = (declared: Declaration): Profile => ("members" in declared ? {} : declared.profile);

/** The fields of `profile` that the account does not give for `live`. */
export const unlistedFields = (profile: Profile, live: Agent): (keyof Profile)[] =>
  PROFILE_FIELDS.filter((field) => profile[field] !== undefined && live.profile[field] === undefined);

/** Where `live` is not as declared. A field that is not declared is not managed, and one that is not listed is unknown. */
export function differences(name: string, profile: Profile, live: Agent | undefined): Difference[] {
  const renamed: Difference[] = live && !hasName(live, name) ? [{ field: "name", from: bareName(live), to: name }] : [];
  return renamed.concat(
    PROFILE_FIELDS.flatMap((field): Difference[] => {
      const to = profile[field];
      const from = live ? live.profile[field] : null;
      return to === undefined || from === undefined || (from !== null && same(from, to)) ? [] : [{ field, from, to }];
    }),
  );
}

/** The profile that makes those differences good. */
export const profileOf = (changed: Difference[]): Profile =>
  Object.fromEntries(changed.filter(({ field }) => field !== "name").map(({ field, to }) => [field, to]));
