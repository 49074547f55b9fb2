// Who checks a local run: never a model of the vendor that did the work, which shares its blind spots.
import { ForemanError, refuse } from "../errors.ts";
import { nearest, quote } from "../files/problems.ts";
import type { LocalRun } from "../folds/runs.ts";
import { nameKey } from "../model/crew.ts";
import { vendorsOf } from "../model/vendors.ts";
import { type LocalMember, type Site, localMember, localMembers } from "../workspace/site.ts";
import { launchIn } from "./shop.ts";

/** A local member, or else a hosted bot: the one named, or the usual one. */
export type Checker = { member: LocalMember } | { hosted: string | undefined };

const HOSTED = vendorsOf({ agent: "grok" });
const FIX = "Declare a member with another `agent` and `role: checker`, or name one with --checker.";

export const vendorsIn = ({ local }: LocalRun): string[] => [
  ...new Set([...vendorsOf(local), ...(local.vendors ?? [])]),
];

function isInstalled(site: Site, { local }: LocalMember): boolean {
  try {
    return Boolean(launchIn(site, local));
  } catch (error) {
    if (error instanceof ForemanError) return false;
    throw error;
  }
}

export function checkerFor(
  site: Site,
  worker: { name: string; vendors: string[] },
  named: string | undefined,
): Checker {
  const bots = site.crews.flatMap((each) => each.bots);
  const shared = (vendors: string[]) => vendors.find((vendor) => worker.vendors.includes(vendor));
  const sameVendor = (who: string, vendor: string) =>
    refuse(
      `${who} and ${worker.name} are of the same vendor, ${vendor}, and the checker has to be from another`,
      [],
      FIX,
    );

  if (named !== undefined) {
    if (nameKey(named) === nameKey(worker.name))
      throw refuse(`${worker.name} did the work, and no bot gives its own verdict`, [], FIX);
    const member = localMember(site, named);
    const meant =
      !member &&
      bots.every(({ local }) => local) &&
      nearest(
        named,
        bots.map(({ name }) => name),
      );
    if (meant)
      throw refuse(
        `no crew declares ${quote(named)}`,
        [],
        `Did you mean ${quote(meant)}? Declare it, if it is a hosted bot.`,
      );
    const vendor = shared(member ? vendorsOf(member.local) : HOSTED);
    if (vendor) throw sameVendor(member?.name ?? `the hosted bot ${named}`, vendor);
    return member ? { member } : { hosted: named };
  }

  const crew = localMember(site, worker.name)?.crew;
  const isChecker = ({ name, role }: { name: string; role?: string }) => role === "checker" && name !== worker.name;
  const declared = localMembers(site).filter(isChecker);
  const apart = declared
    .filter(({ local }) => !shared(vendorsOf(local)))
    .toSorted((a, b) => Number(b.crew === crew) - Number(a.crew === crew));
  const hosted = bots.find((bot) => !bot.local && isChecker(bot));
  const member = apart.find((each) => isInstalled(site, each));
  if (member) return { member };
  if (hosted && !shared(HOSTED)) return { hosted: undefined };
  if (apart[0]) return { member: apart[0] };
  const [near = hosted] = declared;
  if (near) throw sameVendor(near.name, shared(near.local ? vendorsOf(near.local) : HOSTED) ?? "");
  throw refuse(`no crew declares a checker for the work of ${worker.name}`, [], FIX);
}
