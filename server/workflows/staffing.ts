// Whether each phase has someone who can do it, and someone who may check it. It starts nothing.
import type { Phase } from "../crews/workflow-schema.ts";
import { phaseFaults } from "../crews/workflows.ts";
import { refuse } from "../errors.ts";
import { nameKey } from "../model/crew.ts";
import { vendorsOf } from "../model/vendors.ts";
import { checkerFor } from "../workers/checker.ts";
import { launchIn } from "../workers/shop.ts";
import { type Site, localMember, localMembers } from "../workspace/site.ts";
import type { CharterPhase } from "./charter.ts";
import { checkerNamed, isReviewed, isWhole } from "./flow.ts";

/** As it is declared, if it is. */
export const spelled = ({ crews }: Site, bot: string): string =>
  crews.flatMap(({ bots }) => bots).find(({ name }) => nameKey(name) === nameKey(bot))?.name ?? bot.trim();

export function withBots(site: Site, phases: Phase[], named: string | undefined): CharterPhase[] {
  const usual = named ?? localMembers(site).find(({ role }) => role !== "checker")?.name;
  return phases.map((phase) => {
    const { bot = usual } = phase;
    if (bot !== undefined) return { ...phase, bot: spelled(site, bot) };
    throw refuse(
      `the phase ${phase.name} names no bot, and no crew declares a local member`,
      [],
      "Declare one with `agent:`, or name a bot with --bot.",
    );
  });
}

const needsFiles = ({ prompt, artifact, tasks, verify, merge, pull_request: pr }: Phase) =>
  !prompt || Boolean(artifact ?? tasks) || Boolean(verify || merge || pr);

/** `vendors` have worked on the branch already. */
export function assertStaffed(site: Site, phases: CharterPhase[], vendors: string[] = []): void {
  const all = [...vendors];
  for (const phase of phases) {
    const member = localMember(site, phase.bot);
    const faults = phaseFaults(phase, site.crews).map(({ message }) => message);
    if (!member && faults.length === 0 && needsFiles(phase))
      faults.push(`It needs files, and ${phase.bot} is no local member.`);
    if (faults.length > 0) throw refuse(`${phase.bot} cannot take the phase ${phase.name}`, faults);
    if (!member) continue;
    const setup = { ...member.local, model: phase.model ?? member.local.model };
    launchIn(site, setup);
    all.push(...vendorsOf(setup));
    const checker =
      isReviewed(phase) &&
      checkerFor(site, { name: member.name, vendors: isWhole(phase) ? all : vendorsOf(setup) }, checkerNamed(phase));
    if (checker && "member" in checker) launchIn(site, checker.member.local);
  }
}
