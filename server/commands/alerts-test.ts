import { join } from "node:path";
import { tryAll } from "../alerts/trial.ts";
import { loadConfig } from "../config/load.ts";
import { ForemanError } from "../errors.ts";
import { renderTrials } from "../terminal/alerts.ts";
import { CONFIG_FILE } from "../workspace/workspace.ts";
import { type Flags, print, requireWorkspace } from "./context.ts";

export async function run(flags: Flags): Promise<number> {
  if (flags.now !== undefined) throw new ForemanError("no alert goes out under --now", "Leave it out.");
  const { root, dataDir, simulated } = await requireWorkspace(flags);
  const fixture = simulated !== undefined;
  const trials = await tryAll(loadConfig(root).alerts ?? {}, dataDir, fixture);
  if (trials.length === 0) {
    throw new ForemanError(
      `no alert destination is configured${fixture ? " in the fixture's workspace" : ""}`,
      `Add "alerts" to ${join(root, CONFIG_FILE)}, as docs/alerts.md shows.`,
    );
  }
  print(flags, { fixture, trials }, renderTrials);
  return trials.every(({ ok }) => ok) ? 0 : 1;
}
