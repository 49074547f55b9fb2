import { loadCrews } from "../crews/load.ts";
import { loadWorkflows } from "../crews/workflows.ts";
import { ANY_ZONE, joinLints, lintCrews } from "../lint/lint.ts";
import type { Problem } from "../model/crew.ts";
import { folderOf, listPacks, type Pack, pinnedFiles } from "../packs/store.ts";
import { renderLint } from "../terminal/lint.ts";
import { type Flags, requireWorkspace } from "./context.ts";
import { printResult } from "./pack-result.ts";

const changed = ({ name }: Pack): Problem => ({
  file: folderOf(name),
  line: 1,
  column: 1,
  severity: "error",
  message: "The pack no longer matches its pin. Add it again, or remove it.",
});

export async function run(flags: Flags): Promise<number> {
  const { root } = await requireWorkspace(flags);
  const packs = listPacks(root);
  const lint = joinLints([lintCrews(root), ...packs.map(({ name }) => lintCrews(root, folderOf(name)))]);
  const declared = loadCrews(root, ANY_ZONE);
  const problems = [
    ...declared.problems,
    ...loadWorkflows(root, declared.crews).problems,
    ...packs.filter((pack) => !pinnedFiles(root, pack)).map(changed),
  ];
  printResult(flags, { ...lint, problems }, renderLint);
  return lint.findings.length > 0 || problems.some(({ severity }) => severity === "error") ? 1 : 0;
}
