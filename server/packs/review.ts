// What a person should know of a pack before trusting it.
import { join } from "node:path";
import { readCrewFile } from "../crews/crew-file.ts";
import { ANY_ZONE, crewFilesIn, type Lint, lintCrews } from "../lint/lint.ts";
import { folderOf, type Pack, stateOf } from "./store.ts";

export interface Review extends Lint {
  name: string;
  state: ReturnType<typeof stateOf>;
  pin: string;
  source: string;
  bots: string[];
  /** Members that run on this machine, with the program that one names and the commands that it may run unasked. */
  localMembers: { name: string; agent: string; command: string[] | null; allow?: string[] }[];
}

export function reviewOf(root: string, pack: Pack): Review {
  const { name, pin, source } = pack;
  const dir = join(root, folderOf(name));
  const bots = crewFilesIn(dir).flatMap((file) => readCrewFile(dir, file, ANY_ZONE).crew.bots);
  return {
    name,
    state: stateOf(pack),
    pin,
    source,
    bots: bots.map((bot) => bot.name),
    localMembers: bots.flatMap(({ name, local }) =>
      local ? { name, agent: local.agent, command: local.command ?? null, allow: local.allow } : [],
    ),
    ...lintCrews(root, folderOf(name)),
  };
}
