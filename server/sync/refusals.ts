// What the product would refuse or get wrong. Pure.
import { isFitId } from "../account/shapes.ts";
import { groupsOf, kindOf, placeOf } from "../model/binding.ts";
import { groupBy } from "../model/collections.ts";
import { bareName } from "../model/observation.ts";
import { plural } from "../text/plural.ts";
import type { ArgumentLimits } from "../account/limits.ts";
import { setOf } from "./difference.ts";
import { type Plan, type PlanInputs, declaredSet, idsByName } from "./plan.ts";
import { only } from "./roster.ts";

export const GROUP_SIZE = { min: 2, max: 6 };

interface Limits extends ArgumentLimits {
  /** The most bots and groups that the account holds, if one is configured. */
  accountCap?: number;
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
  const deleted = new Set(changes.filter(({ action }) => action === "delete").map(({ id }) => id));
  const claimed = new Set([...matches.values()].flat());
  const others = groupBy(
    roster.filter((agent) => agent.kind === "group" && !claimed.has(agent) && !deleted.has(agent.id)),
    ({ members }) => setOf(members),
  );
  const moving = new Set(changes.filter(({ members }) => members).map(({ name }) => name));
  return [...groupBy(groupsOf(crews), ({ members }) => declaredSet(members, ids))].flatMap(([set, [first, second]]) => {
    const [twin] = others.get(set) ?? [];
    if (!first) return [];
    if (second)
      return `${placeOf(second)}: the groups "${first.name}" and "${second.name}" have the same members, and the account keeps one group for each set. Remove one, or change its members.`;
    if (!twin || !moving.has(first.name)) return [];
    const name = bareName(twin);
    const isNew = matches.get(first)?.length === 0;
    const fix = isNew
      ? `To rename that one, list this group under "groups:" with "previously: ${name}"; or else delete it first.`
      : "Delete that one first, or change the members.";
    return `${placeOf(first)}: the group "${first.name}" would have the same members as "${name}", and the account keeps one group for each set. ${fix}`;
  });
}

function obstacleIn(text: string, { argumentBytes, lineBreaks }: Limits): string | undefined {
  const bytes = Buffer.byteLength(text);
  if (bytes > argumentBytes)
    return `${bytes} bytes are over gbot's argument limit of ${argumentBytes}. Shorten the text.`;
  if (text.includes("\0")) return "no argument can hold a NUL character. Remove it.";
  if (/\p{Cs}/u.test(text)) return "no argument can hold half of a surrogate pair. Write the character itself.";
  if (lineBreaks || !text.includes("\n")) return undefined;
  return "a .cmd shim cuts text at a line break. Set FOREMAN_GBOT to gbot's own .js file.";
}

function unsendable({ changes }: Plan, limits: Limits): string[] {
  return changes.flatMap(({ place, name, fields }) =>
    [{ field: "name", to: name }, ...fields.filter(({ field }) => field !== "name")].flatMap(({ field, to }) => {
      const obstacle = place && obstacleIn(String(to), limits);
      return obstacle ? `${place}: the ${field} of "${name}" cannot be sent: ${obstacle}` : [];
    }),
  );
}

function unfitIds({ changes, matches }: Plan): string[] {
  const ids = idsByName(matches);
  return changes.flatMap(({ action, kind, name, id, members }) =>
    [id, ...(members?.all.map((member) => ids.get(member)) ?? [])]
      .filter((each) => each !== undefined && !isFitId(each))
      .map(
        (each) =>
          `To ${action} the ${kind} "${name}" takes the id "${each}", which cannot be passed to gbot. Make this change in the app.`,
      ),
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
    ...unfitIds(plan),
    ...overCap(plan, inputs, limits),
  ];
}

/** More than one bot, and more than a third of those that foreman manages. */
export function massDeletion({ changes, matches, adoptions }: Plan): string | undefined {
  const deleted = only(changes, "bot").filter(({ action }) => action === "delete").length;
  const managed = idsByName(matches).size - only(adoptions, "bot").length + deleted;
  return deleted > 1 && deleted * 3 > managed
    ? `This deletes ${deleted} of the ${managed} bots that foreman manages, more than a third.`
    : undefined;
}
