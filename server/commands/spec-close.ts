import { type Closing, closeBead } from "../beads/close.ts";
import { loadConfig } from "../config/load.ts";
import { explain } from "../errors.ts";
import { Ledger } from "../ledger/ledger.ts";
import type { SpecView } from "../spec/list.ts";
import type { Site } from "../workspace/site.ts";

/** The entry has passed by now, so even a broken config is only a close that failed. */
export async function closingOf(workspace: Site["workspace"], entry: SpecView): Promise<Closing | undefined> {
  try {
    const config = loadConfig(workspace.root);
    return await closeBead({ workspace, config, ledger: new Ledger(workspace.dataDir) }, entry);
  } catch (error) {
    return { state: "failed", ...explain(error) };
  }
}
