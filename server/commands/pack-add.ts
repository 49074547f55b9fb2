import { addPack } from "../packs/add.ts";
import { renderAdded } from "../terminal/packs.ts";
import { type Flags, requireWorkspace } from "./context.ts";
import { printResult } from "./pack-result.ts";

export async function run(flags: Flags & { name?: string }, source: string): Promise<number> {
  const { root } = await requireWorkspace(flags);
  printResult(flags, await addPack(root, source, flags.name), renderAdded);
  return 0;
}
