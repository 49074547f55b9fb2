import { join } from "node:path";
import { writeCaptureFolder } from "../../fixtures/layout.js";
import { workspace } from "./bin.js";

export const NOW = "2026-12-15T08:00:00Z";
export const ago = (minutes) => Date.parse(NOW) - minutes * 60_000;

/** An account of bots with these threads, by name. Ids count from `bot-0`. */
export function accountOf(threads) {
  const agents = Object.keys(threads).map((name, index) => ({
    id: `bot-${index}`,
    name,
    isGroup: false,
    memberIds: [],
  }));
  const numbered = (entries) => entries.map((entry, index) => ({ ...entry, id: `t${index}` }));
  return { agents, threads: Object.fromEntries(agents.map(({ id, name }) => [id, numbered(threads[name])])) };
}

/** A workspace whose one source is a capture of `account`, which `save` replaces. */
export function watching(account, options = {}) {
  const space = workspace({ ...options, config: { sources: ["capture:saved"], ...options.config } });
  const save = (next) => writeCaptureFolder(join(space.dir, "saved"), next);
  save(account);
  return { ...space, save };
}
