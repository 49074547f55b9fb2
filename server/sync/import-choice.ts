// Which of the account's undeclared bots and groups a crew can declare, and why not the others. Pure.
import { botSchema } from "../crews/schema.ts";
import { type Binding, groupsOf, keyOf, keysOf, match } from "../model/binding.ts";
import { groupBy } from "../model/collections.ts";
import type { Crew } from "../model/crew.ts";
import { type Agent, bareName } from "../model/observation.ts";
import { shortName } from "../text/digest.ts";
import { plain } from "../text/plain.ts";
import { MASK } from "../text/secret-context.ts";
import { setOf } from "./difference.ts";
import { GROUP_SIZE } from "./refusals.ts";

export interface Chosen {
  agent: Agent;
  name: string;
  /** A group's members, by their declared names. */
  members: string[];
}

export interface Choice {
  bots: Chosen[];
  groups: Chosen[];
  skipped: string[];
}

/** What a text file cannot hold, or would not give back. */
const GARBLED = /[\0\ufffd\p{Cs}]/u; // oxlint-disable-line no-control-regex

/** Why a value cannot stand in a crew file as `field`. */
export function objectionTo(field: keyof typeof botSchema.shape, value: unknown): string | undefined {
  const text = typeof value === "string" ? value : "";
  if (plain(text).includes(MASK)) return "there seems to be a secret in there, which does not belong in git";
  const fits = botSchema.shape[field].safeParse(value).success && !GARBLED.test(text);
  return fits ? undefined : "a crew file cannot hold that value";
}

/** Every name by which a declaration would find it. */
const liveKeysOf = (agent: Agent) => new Set([agent.name, bareName(agent)].map((name) => keyOf(agent.kind, name)));

export function choose(crews: Crew[], roster: Agent[], bindings: Binding[]): Choice {
  const matches = match(crews, roster, bindings);
  const claimed = new Set([...matches.values()].flat());
  const undeclared = roster.filter((agent) => !claimed.has(agent));
  const declaredKeys = new Set(crews.flatMap(({ bots, groups }) => [...bots, ...groups].flatMap(keysOf)));
  const liveKeys = groupBy(
    roster.flatMap((agent) => [...liveKeysOf(agent)]),
    (key) => key,
  );
  const memberSets = new Set(groupsOf(crews).map(({ members }) => setOf(members)));
  const botNames = new Map(
    [...matches].flatMap(([{ name }, [only, rival]]) => (only?.kind === "bot" && !rival ? [[only.id, name]] : [])),
  );

  /** Namesakes are all left out: only a binding could tell them apart, and bindings are not in git. */
  function nameObstacle({ agent: { kind }, name }: Chosen): string | undefined {
    const objection = objectionTo("name", name);
    if (objection) return `rename it, since ${objection}`;
    const key = keyOf(kind, name);
    const shared = declaredKeys.has(key) || liveKeys.get(key)?.length !== 1;
    return shared ? `another ${kind} has that name, so rename one in the app and import again` : undefined;
  }

  function memberObstacle({ agent, members }: Chosen): string | undefined {
    const { size } = new Set(agent.members);
    if (size < GROUP_SIZE.min || size > GROUP_SIZE.max) return "a declared group holds two to six bots";
    if (members.length < size) return "one of its members is not a bot that could be imported";
    return memberSets.has(setOf(members)) ? "another group has the same members" : undefined;
  }

  const choice: Choice = { bots: [], groups: [], skipped: [] };
  for (const agent of undeclared.toSorted((a, b) => a.kind.localeCompare(b.kind))) {
    const { kind, id } = agent;
    const members = [...new Set(agent.members)].flatMap((member) => botNames.get(member) ?? []);
    const candidate = { agent, name: bareName(agent).trim(), members };
    const obstacle = nameObstacle(candidate) ?? (kind === "group" ? memberObstacle(candidate) : undefined);
    if (obstacle) {
      choice.skipped.push(`The ${kind} "${shortName(plain(candidate.name))}" (${id}): ${obstacle}.`);
      continue;
    }
    choice[`${kind}s`].push(candidate);
    if (kind === "bot") botNames.set(id, candidate.name);
    else memberSets.add(setOf(members));
  }
  return choice;
}
