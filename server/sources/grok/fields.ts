// Reads the fields of a vendor's JSON. One of an unexpected type counts as missing. A schema would do the same, but
// at several times the cost: it checks every possible field of every entry.

export type Fields = Readonly<Record<string, unknown>>;

export const isRecord = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const record = (value: unknown): Fields | undefined => (isRecord(value) ? value : undefined);

export const word = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);

export const flag = (value: unknown): boolean | undefined => (typeof value === "boolean" ? value : undefined);

/** Between 2001 and 5138: seconds or microseconds in this field would make up an age. */
export const time = (value: unknown): number | undefined =>
  typeof value === "number" && value >= 1e12 && value <= 1e14 ? value : undefined;
