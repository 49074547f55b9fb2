import { resolve } from "node:path";
import { filesFor } from "../shortcuts/agents.ts";
import { type AgentFlags, placeIn } from "./commands-place.ts";
import { tell } from "./tell.ts";

export async function run(flags: AgentFlags & { out?: string }): Promise<number> {
  if (flags.out !== undefined) return placeIn(resolve(flags.out), flags);
  return tell(flags, { agent: flags.agent, files: filesFor(flags.agent, flags) }, ({ files }) =>
    files.map(({ path, text }) => [`==> ${path} <==`, text.trimEnd()]),
  );
}
