import { removePack } from "../packs/remove.ts";
import { renderRemoved } from "../terminal/packs.ts";
import { type Flags, requireWorkspace } from "./context.ts";
import { printResult } from "./pack-result.ts";

export async function run(flags: Flags, name: string): Promise<number> {
  const { root } = await requireWorkspace(flags);
  printResult(flags, await removePack(root, name), renderRemoved);
  return 0;
}
