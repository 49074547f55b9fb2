import { resolve } from "node:path";
import { ForemanError } from "../errors.ts";
import { AGENTS } from "../shortcuts/agents.ts";
import { type AgentFlags, placeIn } from "./commands-place.ts";
import { workspaceOf } from "./context.ts";

export async function run(flags: AgentFlags & { user?: boolean }): Promise<number> {
  if (flags.demo && flags.user) {
    throw new ForemanError(
      "with --user, every project would get the demo's fixture data",
      "Leave out --user or --demo.",
    );
  }
  const { projectFolder, userFolder, prefix } = AGENTS[flags.agent];
  const folder = flags.user
    ? userFolder(process.env)
    : resolve((await workspaceOf(flags)).root ?? flags.C ?? ".", projectFolder);
  return placeIn(folder, flags, `type ${prefix}foreman-report in ${flags.agent}`);
}
