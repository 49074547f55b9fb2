// JSON Schemas of the files that people write. They hold keys, types and ranges; `foreman doctor` checks the rest.
import type * as z from "zod";
import { configSchema } from "../config/schema.ts";
import { crewSchema } from "../crews/schema.ts";
import { workflowSchema } from "../crews/workflow-schema.ts";

export const WRITTEN = { config: configSchema, crew: crewSchema, workflow: workflowSchema };

export const schemaFile = (name: string): string => `${name}.schema.json`;

/** A JSON Schema's pattern has no flags, and without one `\p{L}` fails every name. */
function dropUnicodePattern({ jsonSchema }: { jsonSchema: { pattern?: string } }): void {
  if (jsonSchema.pattern?.includes("\\p{")) delete jsonSchema.pattern;
}

/** Draft 7 is the latest that the usual editors support in full. */
export function schemaText(schema: z.ZodType): string {
  return `${JSON.stringify(schema.toJSONSchema({ target: "draft-7", io: "input", override: dropUnicodePattern }), null, 2)}\n`;
}
