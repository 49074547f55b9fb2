// What the product would refuse or get wrong, and what looks like the wrong account. Pure.
import { groupsOf, kindOf, placeOf } from "../model/binding.ts";
import { groupBy } from "../model/collections.ts";
import { type Agent, bareName } from "../model/observation.ts";
import { plural } from "../text/plural.ts";
import { type Plan, type PlanInputs, idsByName } from "./plan.ts";

export const GROUP_SIZE = { min: 2, max: 6 };

export interface Limits {
  /** The most that one argument of gbot can hold. */
  argumentBytes: number;
  /** A Windows `.cmd` shim ends an argument at a line break. */
  lineBreaks: boolean;
  /** The most bots and groups that the account holds, if one is configured. */
  accountCap?: number;
}

const REBIND = "If this is meant to be another account, or they really are gone, start afresh with --rebind.";

/** The host sometimes lists nothing, or only part, for a while. Planning from that would create everything twice. */
export function doubtAbout(
  roster: Agent[],
  { bindings }: Pick<PlanInputs, "bindings">,
  hadBots: boolean,
): string | undefined {
  const live = new Set(roster.filter(({ kind }) => kind === "bot").map(({ id }) => id));
  const bound = bindings.filter(({ kind }) => kind === "bot");
  const missing = bound.filter(({ id }) => !live.has(id)).length;
  if (live.size === 0 && (hadBots || bound.length > 0))
    return `The roster is suddenly empty. Try again later. ${REBIND}`;
  if (missing * 2 <= bound.length) return undefined;
  return `The roster lacks ${missing} of ${plural(bound.length, "bound bot")}. Try again later. ${REBIND}`;
}

function ambiguous({ matches }: Plan): string[] {
  return [...matches]
    .filter(([, found]) => found.length > 1)
    .map(([declared, found]) => {
      const ids = found.map(({ id }) => id).join(", ");
      return `${placeOf(declared)}: the name "${declared.name}" is ambiguous: ${found.length} ${kindOf(declared)}s on the account have it (${ids}). Rename all but one in the app.`;
    });
}

function groupSizes({ crews }: PlanInputs): string[] {
  return groupsOf(crews)
    .filter(({ members }) => members.length < GROUP_SIZE.min || members.length > GROUP_SIZE.max)
    .map(
      (group) =>
        `${placeOf(group)}: the group "${group.name}" has ${plural(group.members.length, "member")}, and a group holds two to six. Change its members.`,
    );
}

/** Asked for a group whose member set exists, the host gives back that group, under its old name. */
function memberSets({ matches, changes }: Plan, { crews, roster }: PlanInputs): string[] {
  const ids = idsByName(matches);
  const setOf = (members: string[]) => JSON.stringify([...new Set(members)].toSorted());
  const claimed = new Set([...matches.values()].flat());
  const others = groupBy(
    roster.filter((agent) => agent.kind === "group" && !claimed.has(agent)),
    ({ members }) => setOf(members),
  );
  const moving = new Set(changes.filter(({ members }) => members).map(({ name }) => name));
  return [
    ...groupBy(groupsOf(crews), ({ members }) => setOf(members.map((name) => ids.get(name) ?? `new ${name}`))),
  ].flatMap(([set, [first, second]]) => {
    const [twin] = others.get(set) ?? [];
    if (!first) return [];
    if (second)
      return `${placeOf(second)}: the groups "${first.name}" and "${second.name}" have the same members, and the account keeps one group for each set. Remove one, or change its members.`;
    if (!twin || !moving.has(first.name)) return [];
    const name = bareName(twin);
    return `${placeOf(first)}: the group "${first.name}" would have the same members as "${name}", and the account keeps one group for each set. To rename that one, add "previously: ${name}" to this group under "groups:"; or else delete it first.`;
  });
}

function unsendable({ changes }: Plan, { argumentBytes, lineBreaks }: Limits): string[] {
  return changes.flatMap(({ place, name, fields }) =>
    fields.flatMap(({ field, to }) => {
      const text = String(to);
      const bytes = Buffer.byteLength(text);
      const subject = `${place}: the ${field} of "${name}"`;
      if (bytes > argumentBytes)
        return `${subject} take ${bytes} bytes, over gbot's argument limit of ${argumentBytes}. Shorten them.`;
      if (text.includes("\0")) return `${subject} hold a NUL character, which no argument can. Remove it.`;
      return !lineBreaks && text.includes("\n")
        ? `${subject} hold line breaks, which a .cmd shim cuts at. Set FOREMAN_GBOT to gbot's own .js file.`
        : [];
    }),
  );
}

function overCap({ changes }: Plan, { roster }: PlanInputs, { accountCap = Infinity }: Limits): string[] {
  const created = changes.filter(({ action }) => action === "create").length;
  if (created === 0 || roster.length + created <= accountCap) return [];
  return [
    `Creating ${created} would take the account to ${roster.length + created} bots and groups, over its accountCap of ${accountCap}. Deletes come last, so apply them first, or declare fewer.`,
  ];
}

/** Each says where, what, and what to do. */
export function refusalsOf(plan: Plan, inputs: PlanInputs, limits: Limits): string[] {
  return [
    ...ambiguous(plan),
    ...groupSizes(inputs),
    ...memberSets(plan, inputs),
    ...unsendable(plan, limits),
    ...overCap(plan, inputs, limits),
  ];
}

/** More than one bot, and more than a third of those that foreman manages. */
export function massDeletion({ changes, bindings, adoptions }: Plan): string | undefined {
  const deleted = changes.filter(({ action, kind }) => action === "delete" && kind === "bot").length;
  const bots = (list: Plan["bindings"]) => list.filter(({ kind }) => kind === "bot").length;
  const managed = bots(bindings) - bots(adoptions);
  return deleted > 1 && deleted * 3 > managed
    ? `This deletes ${deleted} of the ${managed} bots that foreman manages, more than a third.`
    : undefined;
}
