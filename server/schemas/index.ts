import { shiftSchema } from "./shift.ts";
import { WRITTEN, schemaFile, schemaText } from "./written.ts";

export const SCHEMAS = { ...WRITTEN, shift: shiftSchema };

/** Each file's name and text, as the package ships them. */
export const schemaFiles = (): [string, string][] =>
  Object.entries(SCHEMAS).map(([name, schema]) => [schemaFile(name), schemaText(schema)]);
