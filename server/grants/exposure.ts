// What the grants declare, against what one shared computer hands to every bot on it. Pure.
import { groupBy } from "../model/collections.ts";
import { nameKey } from "../model/crew.ts";
import { type Grant, distinct, isLive } from "./grant.ts";
import type { Roster } from "./roster.ts";

export interface Exposure {
  /** Null, like the gap, when there is no hosted bot to take a mean over. */
  declaredMean: number | null;
  shared: number;
  gap: number | null;
  bots: { name: string; declared: boolean; granted: string[]; inherits: string[] }[];
  services: { service: string; grantedTo: string[] }[];
  /** Services with only expired grants. They are not counted, though the login may still be there. */
  lapsed: string[];
  /** Members that run on this machine, whose grants put nothing on the shared computer. */
  local: string[];
}

export function exposureOf(grants: Grant[], roster: Roster, now: number): Exposure {
  const hosted = grants
    .map((grant) => ({ ...grant, bot: roster.find(grant.bot).name }))
    .filter(({ bot }) => roster.find(bot).kind !== "local");
  const live = hosted.filter((grant) => isLive(grant, now));
  const byBot = groupBy(live, ({ bot }) => nameKey(bot));
  const byService = groupBy(live, ({ service }) => nameKey(service));
  const shared = distinct(live.map(({ service }) => service)).map((service) => ({ service, key: nameKey(service) }));
  const declared = (kind: string) => roster.members.filter((member) => member.kind === kind).map(({ name }) => name);

  const bots = distinct([...declared("hosted"), ...live.map(({ bot }) => bot)]).map((name) => {
    const own = new Set(byBot.get(nameKey(name))?.map(({ service }) => nameKey(service)));
    const services = (granted: boolean) => shared.filter(({ key }) => own.has(key) === granted).map((s) => s.service);
    return { name, declared: roster.find(name).kind === "hosted", granted: services(true), inherits: services(false) };
  });
  const total = bots.reduce((sum, { granted }) => sum + granted.length, 0);
  const declaredMean = bots.length === 0 ? null : total / bots.length;

  return {
    declaredMean,
    shared: shared.length,
    gap: declaredMean === null ? null : shared.length - declaredMean,
    bots,
    services: shared.map(({ service, key }) => ({
      service,
      grantedTo: distinct(byService.get(key)?.map(({ bot }) => bot) ?? []),
    })),
    lapsed: distinct(hosted.map(({ service }) => service)).filter((service) => !byService.has(nameKey(service))),
    local: declared("local"),
  };
}
