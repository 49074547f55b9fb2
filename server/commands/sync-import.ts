import { type Imported, importAccount } from "../sync/import.ts";
import { blocks, bullets, fixtureBanner, penOf, prose, titled } from "../terminal/parts.ts";
import { terminalOf } from "../terminal/style.ts";
import { plainDeep } from "../text/plain.ts";
import { plural } from "../text/plural.ts";
import { type Flags, print } from "./context.ts";
import { sessionOf } from "./sync-session.ts";

function render({ fixture, files, adoptions, skipped }: Imported): string {
  const pen = penOf(terminalOf(process.stdout));
  const count = (kind: string) => plural(adoptions.filter((adoption) => adoption.kind === kind).length, kind);
  const adopted = `Adopted ${count("bot")} and ${count("group")}: from now on foreman manages them. Read the files and commit them; then \`foreman sync plan\` shows no change to them.`;
  return blocks(
    fixtureBanner(fixture, pen),
    titled("Wrote", bullets(files, pen), pen),
    titled("Left out", bullets(skipped, pen), pen),
    prose(adoptions.length > 0 ? adopted : "There is nothing more to import. No file was written.", pen),
  );
}

export async function run(flags: Flags): Promise<number> {
  print(flags, plainDeep(await importAccount(await sessionOf(flags))), render);
  return 0;
}
