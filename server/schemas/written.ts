// JSON Schemas of the files that people write. They hold keys, types and ranges; `foreman doctor` checks the rest.
import type * as z from "zod";
import { configSchema } from "../config/schema.ts";
import { crewSchema } from "../crews/schema.ts";

export const WRITTEN = { config: configSchema, crew: crewSchema };

export const schemaFile = (name: string): string => `${name}.schema.json`;

/** Draft 7 is the latest that the usual editors support in full. */
export function schemaText(schema: z.ZodType): string {
  return `${JSON.stringify(schema.toJSONSchema({ target: "draft-7", io: "input" }), null, 2)}\n`;
}
