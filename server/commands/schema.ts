import { SCHEMAS } from "../schemas/index.ts";
import { schemaText } from "../schemas/written.ts";
import type { Flags } from "./context.ts";

export async function run(_: Flags, name: keyof typeof SCHEMAS): Promise<number> {
  process.stdout.write(schemaText(SCHEMAS[name]));
  return 0;
}
