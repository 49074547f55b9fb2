import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Config } from "../model/settings.ts";

const upward = (dir: string): string[] => (dirname(dir) === dir ? [dir] : [dir, ...upward(dirname(dir))]);

/** The folder that holds `.beads`. The search ends at the repository's root: above it lie other projects' beads. */
export function beadsHome(root: string, { beads }: Pick<Config, "beads">): string {
  if (beads?.dir !== undefined) return resolve(root, beads.dir);
  const folders = upward(root);
  const top = folders.findIndex((dir) => existsSync(join(dir, ".git")));
  return folders.slice(0, top + 1).find((dir) => existsSync(join(dir, ".beads"))) ?? root;
}
