// What a run starts from when it needs no account: the workspace, its ledger, and crews that load without error.
import { loadConfig } from "../config/load.ts";
import { loadCrews } from "../crews/load.ts";
import { refuse } from "../errors.ts";
import { Ledger } from "../ledger/ledger.ts";
import {
  type Crew,
  type Declared,
  type DeclaredBot,
  type LocalSetup,
  describeProblem,
  nameKey,
} from "../model/crew.ts";
import type { Config } from "../model/settings.ts";
import type { Workspace } from "./workspace.ts";

export interface Site {
  workspace: Workspace & { root: string };
  config: Config;
  crews: Crew[];
  ledger: Ledger;
}

export type LocalMember = DeclaredBot & { local: LocalSetup };

/** A crew that failed to load would look like bots to delete. */
export function soundCrews(root: string, config: Config): Declared {
  const declared = loadCrews(root, config.timezone);
  const errors = declared.problems.filter(({ severity }) => severity === "error");
  if (errors.length > 0) throw refuse("the crew files have errors", errors.map(describeProblem));
  return declared;
}

export function openSite(workspace: Site["workspace"]): Site {
  const config = loadConfig(workspace.root);
  return { workspace, config, crews: soundCrews(workspace.root, config).crews, ledger: new Ledger(workspace.dataDir) };
}

export const localMembers = ({ crews }: Pick<Site, "crews">): LocalMember[] =>
  crews.flatMap(({ bots }) => bots).filter((bot): bot is LocalMember => bot.local !== undefined);

export const localMember = (site: Pick<Site, "crews">, name: string): LocalMember | undefined =>
  localMembers(site).find((member) => nameKey(member.name) === nameKey(name));
