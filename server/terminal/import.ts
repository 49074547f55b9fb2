import type { Imported } from "../sync/import.ts";
import { plural } from "../text/plural.ts";
import { type Pen, blocks, bullets, fixtureBanner, prose, titled } from "./parts.ts";

export function renderImport({ fixture, files, adoptions, skipped }: Imported, pen: Pen): string {
  const count = (kind: string) => plural(adoptions.filter((adoption) => adoption.kind === kind).length, kind);
  const adopted = `Adopted ${count("bot")} and ${count("group")}: from now on foreman manages them. Read the files and commit them; then \`foreman sync plan\` shows no change to them.`;
  return blocks(
    fixtureBanner(fixture, pen),
    titled("Wrote", bullets(files, pen), pen),
    titled("Left out", bullets(skipped, pen), pen),
    prose(adoptions.length > 0 ? adopted : "There is nothing more to import. No file was written.", pen),
  );
}
