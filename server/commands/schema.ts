import { schemaFiles } from "../schemas/index.ts";
import { schemaFile } from "../schemas/written.ts";
import type { Flags } from "./context.ts";

export async function run(_: Flags, name: string): Promise<number> {
  process.stdout.write(schemaFiles().get(schemaFile(name)) ?? "");
  return 0;
}
