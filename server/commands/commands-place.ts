// What `commands generate --out` and `commands install` have in common.
import { type AgentName, filesFor } from "../shortcuts/agents.ts";
import { isKept, place } from "../shortcuts/place.ts";
import type { Flags } from "./context.ts";
import { tell } from "./tell.ts";

export interface AgentFlags extends Flags {
  agent: AgentName;
}

const KEPT = "Edited and foreign files were left as they are. To take foreman's, move yours away and run this again.";

export function placeIn(folder: string, flags: AgentFlags, next?: string): number {
  const { agent } = flags;
  const files = place(folder, filesFor(agent, flags));
  const anyKept = files.some(isKept);
  return tell(
    flags,
    { agent, folder, files },
    (shown) => [
      [
        `Shortcuts for ${agent} in ${shown.folder}`,
        ...files.map(({ status, path }) => `  ${status.padEnd(9)}  ${path}`),
      ],
      anyKept ? [KEPT] : [],
      next ? [`Next: ${next}`] : [],
    ],
    anyKept ? 1 : 0,
  );
}
