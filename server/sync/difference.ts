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

export const sameSet = (a: string[], b: string[]): boolean =>
  new Set(a).size === new Set(b).size && a.every((item) => b.includes(item));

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
