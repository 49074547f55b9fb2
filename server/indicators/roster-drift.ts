import { type Scene, nameOf } from "../activity/scene.ts";
import { type Declaration, hostedBots, kindOf, placeOf } from "../model/binding.ts";
import type { Crew, DeclaredGroup } from "../model/crew.ts";
import type { BoardNote, Indicator } from "./indicator.ts";

function presence(scene: Scene, declared: Declaration): string | undefined {
  const kind = kindOf(declared);
  const found = scene.matches.get(declared)?.length ?? 0;
  if (found === 1) return undefined;
  const fault = found === 0 ? "is not on the account" : `is the name of ${found} ${kind}s on the account`;
  return `The ${kind} ${declared.name} (${placeOf(declared)}) ${fault}`;
}

function membership(scene: Scene, group: DeclaredGroup, idsByName: Map<string, string[]>): string | undefined {
  const members = scene.matches.get(group)?.[0]?.members ?? [];
  const wanted = group.members.flatMap((name) => idsByName.get(name) ?? []);
  const lacks = group.members.filter((name) => !idsByName.get(name)?.some((id) => members.includes(id)));
  const extra = members.filter((id) => !wanted.includes(id)).map((id) => nameOf(scene, id));
  const faults = [
    lacks.length > 0 && `lacks ${lacks.join(", ")}`,
    extra.length > 0 && `also has ${extra.join(", ")}`,
  ].filter(Boolean);
  return faults.length > 0 ? `The group ${group.name} (${placeOf(group)}) ${faults.join(" and ")}` : undefined;
}

function driftOf(scene: Scene, crew: Crew, idsByName: Map<string, string[]>): (string | undefined)[] {
  const bots = hostedBots([crew]).filter((bot) => !bot.ignore.includes("roster-drift"));
  const all = [...bots, ...crew.groups];
  if (bots.length > 1 && all.every((declared) => scene.matches.get(declared)?.length === 0)) {
    const names = bots.map(({ name }) => name).join(", ");
    return [`The crew ${crew.name} (${crew.file}) exists in git only: ${names} are not on the account`];
  }
  return all.map(
    (declared) =>
      presence(scene, declared) ?? ("members" in declared ? membership(scene, declared, idsByName) : undefined),
  );
}

export const rosterDrift: Indicator = {
  id: "roster-drift",
  gives: "a note",
  firesWhen: "A declared bot or group is missing or its name is ambiguous, or a group has other members than declared.",
  silentOn: "A roster that could not be read; bots that no crew declares; differences in a profile.",
  notLocal: "a local session is on no account",
  notMember: "a local member is on no account",
  doesNotProve: "a mistake: the account may be the one that is right",
  whatToDo: "`foreman sync plan` shows what would bring the account into line.",
  notes(scene) {
    if (!scene.roster) return [];
    const idsByName = new Map(
      hostedBots(scene.crews).map((bot) => [bot.name, scene.matches.get(bot)?.map(({ id }) => id) ?? []]),
    );
    return scene.crews
      .flatMap((crew) => driftOf(scene, crew, idsByName))
      .flatMap((summary): BoardNote[] => (summary ? [{ indicator: "roster-drift", summary }] : []));
  },
};
