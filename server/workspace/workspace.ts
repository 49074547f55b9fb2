import { existsSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import envPaths from "env-paths";
import type { GbotProgram } from "../account/locate.ts";
import { ForemanError } from "../errors.ts";

export const CONFIG_FILE = "foreman.config.json";

export interface Workspace {
  /** Unset outside a workspace, where there is no config and no crew. */
  root?: string;
  dataDir: string;
  /** Set under --demo: the simulated account's gbot, which stands in for every source. */
  simulated?: GbotProgram;
}

export const cacheDir = (): string => envPaths("foreman", { suffix: "" }).cache;

export const workspaceAt = (root: string): Workspace & { root: string } => ({ root, dataDir: join(root, "data") });

/** The nearest folder with the config, upward from here or from the one given with -C; else none. */
export function findWorkspace(given: string | undefined): Workspace {
  if (given !== undefined && !statSync(given, { throwIfNoEntry: false })?.isDirectory()) {
    throw new ForemanError(`-C ${given} is not a folder`, "Name a workspace, or make one: foreman -C DIR init");
  }
  // Crews mark a named folder as foreman's too. Any other folder's data/ may be someone else's.
  if (given !== undefined && existsSync(join(given, "crews"))) return workspaceAt(resolve(given));
  for (let dir = resolve(given ?? "."); ; dir = dirname(dir)) {
    if (existsSync(join(dir, CONFIG_FILE))) return workspaceAt(dir);
    if (dirname(dir) === dir) return { dataDir: join(cacheDir(), "data") };
  }
}
