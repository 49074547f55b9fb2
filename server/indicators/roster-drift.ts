import { type Scene, nameOf } from "../activity/scene.ts";
import { type Declaration, groupsOf, hostedBots } from "../model/binding.ts";
import type { DeclaredGroup } from "../model/crew.ts";
import type { BoardNote, Indicator } from "./indicator.ts";

const where = ({ position }: Declaration) => `${position.file}:${position.line}`;

function presence(scene: Scene, kind: string, declared: Declaration): string | undefined {
  const found = scene.matches.get(declared)?.length ?? 0;
  if (found === 1) return undefined;
  const fault = found === 0 ? "is not on the account" : `is the name of ${found} ${kind}s on the account`;
  return `The ${kind} ${declared.name} (${where(declared)}) ${fault}`;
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
  return faults.length > 0 ? `The group ${group.name} (${where(group)}) ${faults.join(" and ")}` : undefined;
}

export const rosterDrift: Indicator = {
  id: "roster-drift",
  gives: "a note",
  firesWhen: "A declared bot or group is missing or its name is ambiguous, or a group has other members than declared.",
  silentOn: "A roster that could not be read; bots that no crew declares; differences in a profile.",
  doesNotProve: "a mistake: the account may be the one that is right",
  whatToDo: "Bring the account or the crew file up to date.",
  notes(scene) {
    if (!scene.roster) return [];
    const bots = hostedBots(scene.crews);
    const idsByName = new Map(bots.map((bot) => [bot.name, scene.matches.get(bot)?.map(({ id }) => id) ?? []]));
    return [
      ...bots.filter((bot) => !bot.ignore.includes("roster-drift")).map((bot) => presence(scene, "bot", bot)),
      ...groupsOf(scene.crews).map((group) => presence(scene, "group", group) ?? membership(scene, group, idsByName)),
    ].flatMap((summary): BoardNote[] => (summary ? [{ indicator: "roster-drift", summary }] : []));
  },
};
