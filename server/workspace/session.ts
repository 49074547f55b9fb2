// What every command that may write to the account starts from: the workspace, gbot, and crews that load without error.
import { join } from "node:path";
import { type GbotProgram, locateGbot } from "../account/locate.ts";
import { type AccountReader, openReader } from "../account/read.ts";
import { loadConfig } from "../config/load.ts";
import { refuse } from "../errors.ts";
import { withLock } from "../files/lock.ts";
import { prepareDataDir } from "../files/private.ts";
import { Ledger } from "../ledger/ledger.ts";
import type { Config } from "../model/settings.ts";
import { gbotReader } from "../sources/gbot.ts";
import { Source } from "../sources/source.ts";
import { soundCrews } from "./site.ts";
import type { Workspace } from "./workspace.ts";

export interface Session {
  workspace: Workspace & { root: string };
  config: Config;
  program: GbotProgram;
  account: AccountReader;
  /** The transcripts that gbot gives and foreman retains. No plan is made from its roster, which may be stale. */
  source: Source;
  ledger: Ledger;
}

export async function openSession(workspace: Session["workspace"]): Promise<Session> {
  const { root, simulated } = workspace;
  const config = loadConfig(root);
  soundCrews(root, config);
  const program = simulated ?? locateGbot();
  return {
    workspace,
    config,
    program,
    source: new Source(
      gbotReader(() => program, { fixture: simulated !== undefined }),
      workspace.dataDir,
    ),
    account: await openReader(program),
    ledger: new Ledger(workspace.dataDir),
  };
}

/** Whatever changes the account or the bindings runs alone. */
export function withSyncLock<T>({ dataDir }: Workspace, work: () => Promise<T>): Promise<T> {
  prepareDataDir(dataDir);
  return withLock(
    join(dataDir, "apply.lock"),
    { waitMs: 0, refusal: refuse("another apply is running", [], "Wait for it to end, then try again.") },
    work,
  );
}
