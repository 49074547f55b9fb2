import { summariesOf } from "../packs/list.ts";
import { renderPacks } from "../terminal/packs.ts";
import { type Flags, requireWorkspace } from "./context.ts";
import { printResult } from "./pack-result.ts";

export async function run(flags: Flags): Promise<number> {
  const { root } = await requireWorkspace(flags);
  printResult(flags, { packs: summariesOf(root) }, renderPacks);
  return 0;
}
