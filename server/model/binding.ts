import { groupBy } from "./collections.ts";
import { type Crew, type DeclaredBot, type DeclaredGroup, nameKey } from "./crew.ts";
import { type Agent, bareName } from "./observation.ts";

export type Declaration = DeclaredBot | DeclaredGroup;

export const hostedBots = (crews: Crew[]): DeclaredBot[] =>
  crews.flatMap((crew) => crew.bots).filter((bot) => !bot.local);

export const groupsOf = (crews: Crew[]): DeclaredGroup[] => crews.flatMap((crew) => crew.groups);

/** The live agents that each declaration may mean: none if it is missing, several if its name is ambiguous. */
export function match(crews: Crew[], roster: Agent[]): Map<Declaration, Agent[]> {
  const byName = groupBy(roster, (agent) => `${agent.kind}:${nameKey(bareName(agent))}`);
  const named =
    (kind: Agent["kind"]) =>
    (declared: Declaration): [Declaration, Agent[]] => [
      declared,
      [declared.name, ...declared.previously].map((name) => byName.get(`${kind}:${nameKey(name)}`)).find(Boolean) ?? [],
    ];
  return new Map([...hostedBots(crews).map(named("bot")), ...groupsOf(crews).map(named("group"))]);
}
