import { shiftSchema } from "./shift.ts";
import { WRITTEN, schemaFile, schemaText } from "./written.ts";

/** Each schema's text by its file name, as the package ships them. */
export function schemaFiles(): Map<string, string> {
  const schemas = Object.entries({ ...WRITTEN, shift: shiftSchema });
  return new Map(schemas.map(([name, schema]) => [schemaFile(name), schemaText(schema)]));
}
