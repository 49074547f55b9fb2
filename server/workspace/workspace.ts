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

/** The folder given with -C, else the nearest one upward that holds the config, else none. */
export function findWorkspace(given: string | undefined): Workspace {
  if (given !== undefined) {
    if (statSync(given, { throwIfNoEntry: false })?.isDirectory()) return workspaceAt(resolve(given));
    throw new ForemanError(`-C ${given} is not a folder`, "Name a workspace, or make one: foreman -C DIR init");
  }
  for (let dir = process.cwd(); ; dir = dirname(dir)) {
    if (existsSync(join(dir, CONFIG_FILE))) return workspaceAt(dir);
    if (dirname(dir) === dir) return { dataDir: join(cacheDir(), "data") };
  }
}
