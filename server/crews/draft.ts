import * as z from "zod";
import type { Path } from "../files/problems.ts";
import type { Position, Problem } from "../model/crew.ts";

/** What the checks of one crew file share. Paths lead from the top of the file. */
export interface Draft {
  root: string;
  /** Relative to the workspace. */
  file: string;
  crew: string;
  timezone: string;
  /** Of the files of instructions read so far. Many bots can name one file, so the crew's own size does not bound it. */
  bytesRead: number;
  locate(path: Path): Position;
  report(path: Path, message: string, severity?: Problem["severity"]): void;
}

/** The keys of `value` that fit `schema`, so that one bad key does not hide the faults of the rest. */
export function salvage<Shape extends Record<string, z.ZodType>>(schema: z.ZodObject<Shape>, value: unknown) {
  const fields: Record<string, unknown> = Object(value);
  const kept: Partial<{ [Key in keyof Shape]: z.output<Shape[Key]> }> = {};
  for (const [key, field] of Object.entries(schema.shape)) {
    const { data } = fields[key] === undefined ? {} : z.safeParse(field, fields[key], { jitless: true });
    if (data !== undefined) Object.assign(kept, { [key]: data });
  }
  return kept;
}

/** The items under `key`, whatever they hold, or none if that is not a list. */
export function itemsOf(value: unknown, key: string): unknown[] {
  const items: unknown = Object(value)[key];
  return Array.isArray(items) ? items : [];
}

export const hasKey = (value: unknown, key: string): boolean => Object.hasOwn(Object(value), key);
