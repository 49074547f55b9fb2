import { importAccount } from "../sync/import.ts";
import { renderImport } from "../terminal/import.ts";
import { penOf } from "../terminal/parts.ts";
import { terminalOf } from "../terminal/style.ts";
import { plainDeep } from "../text/plain.ts";
import { type Flags, print } from "./context.ts";
import { sessionOf } from "./session.ts";

export async function run(flags: Flags): Promise<number> {
  const imported = plainDeep({ version: 1, ...(await importAccount(await sessionOf(flags))) });
  print(flags, imported, () => renderImport(imported, penOf(terminalOf(process.stdout))));
  return 0;
}
