// Which live bot or group each declaration means. Names are neither unique nor stable, so a binding goes by id.
import { groupBy } from "./collections.ts";
import { type Crew, type DeclaredBot, type DeclaredGroup, nameKey } from "./crew.ts";
import { type Agent, bareName } from "./observation.ts";

export type Declaration = DeclaredBot | DeclaredGroup;

/** A bot or group that foreman created or adopted, under the name that it was declared with. */
export interface Binding {
  kind: Agent["kind"];
  name: string;
  id: string;
}

export const hostedBots = (crews: Crew[]): DeclaredBot[] =>
  crews.flatMap((crew) => crew.bots).filter((bot) => !bot.local);

export const groupsOf = (crews: Crew[]): DeclaredGroup[] => crews.flatMap((crew) => crew.groups);

export const kindOf = (declared: Declaration): Agent["kind"] => ("members" in declared ? "group" : "bot");

export const placeOf = ({ position }: Declaration): string => `${position.file}:${position.line}`;

export const keyOf = (kind: Agent["kind"], name: string): string => `${kind}:${nameKey(name)}`;

/** A name has one id, and an id one name. */
export function withBindings(bindings: Binding[], added: Binding[]): Binding[] {
  const names = new Set(added.map(({ kind, name }) => keyOf(kind, name)));
  const ids = new Set(added.map(({ id }) => id));
  return [...bindings.filter(({ kind, name, id }) => !names.has(keyOf(kind, name)) && !ids.has(id)), ...added];
}

/** Its present name first, then its earlier ones. */
export const keysOf = (declared: Declaration): string[] =>
  [declared.name, ...declared.previously].map((name) => keyOf(kindOf(declared), name));

/**
 * The live agents that each declaration may mean: the one it is bound to; or else those of its name that no other
 * declaration has, which are none if it is missing and several if it is ambiguous. Bots come first.
 */
export function match(crews: Crew[], roster: Agent[], bindings: Binding[] = []): Map<Declaration, Agent[]> {
  const live = new Map(roster.map((agent) => [agent.id, agent]));
  const bound = new Map(bindings.map(({ kind, name, id }) => [keyOf(kind, name), live.get(id)]));
  const byName = groupBy(
    roster.flatMap((agent) =>
      [...new Set([agent.name, bareName(agent)])].map((name) => ({ key: keyOf(agent.kind, name), agent })),
    ),
    ({ key }) => key,
  );
  const matches = new Map<Declaration, Agent[]>(
    [...hostedBots(crews), ...groupsOf(crews)].map((declared) => [declared, []]),
  );
  const taken = new Set<Agent>();

  const assign = (candidates: (key: string) => Agent[]) => {
    for (const [declared, found] of matches) {
      if (found.length > 0) continue;
      const free = (key: string) =>
        candidates(key).filter((agent) => agent.kind === kindOf(declared) && !taken.has(agent));
      const agents =
        keysOf(declared)
          .map(free)
          .find(({ length }) => length > 0) ?? [];
      matches.set(declared, agents);
      for (const agent of agents) taken.add(agent);
    }
  };
  assign((key) => [bound.get(key)].filter((agent) => agent !== undefined));
  assign((key) => byName.get(key)?.map(({ agent }) => agent) ?? []);
  return matches;
}
