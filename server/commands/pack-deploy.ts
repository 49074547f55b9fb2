import { type Consent, deployPack } from "../packs/deploy.ts";
import { renderDeployed } from "../terminal/packs.ts";
import { type Flags, requireWorkspace } from "./context.ts";
import { printResult } from "./pack-result.ts";

export async function run(flags: Flags & Consent, name: string): Promise<number> {
  const { root } = await requireWorkspace(flags);
  printResult(flags, await deployPack(root, name, flags), renderDeployed);
  return 0;
}
