// What a person should weigh before approving a plan. Pure.
import { type Binding, keyOf, keysOf, kindOf } from "../model/binding.ts";
import { groupBy } from "../model/collections.ts";
import { type Agent, bareName } from "../model/observation.ts";
import type { Card } from "../model/shift.ts";
import { STATE_WORDS } from "../model/state.ts";
import type { Change, Plan } from "./plan.ts";

/** The existing bots that a change reaches: its own, or those that join, stay in or leave its group. */
export function touchedBy(change: Change, roster: Agent[], ids: Map<string, string>): string[] {
  if (change.kind === "bot") return change.id ? [change.id] : [];
  const present = roster.find(({ id }) => id === change.id)?.members ?? [];
  return [...new Set([...present, ...(change.members?.add.flatMap((name) => ids.get(name) ?? []) ?? [])])];
}

function busyWords(card: Card | undefined): string | undefined {
  if (!card || card.asOf || card.state === "unknown") return "may be mid-task: its thread could not be read";
  if (card.state === "waiting" || card.state === "stopped") return `is ${STATE_WORDS[card.state]}`;
  return card.working ? "is mid-task" : undefined;
}

export function busyWarnings(touched: Set<string>, roster: Agent[], cards: Card[]): string[] {
  const byId = new Map(cards.map((card) => [card.id, card]));
  return roster.flatMap((agent) => {
    const words = touched.has(agent.id) && busyWords(byId.get(agent.id));
    return words ? `${bareName(agent)} ${words}, and this plan touches it.` : [];
  });
}

/** Bound and declared, but not listed under its id. */
export function vanishedWarnings({ matches }: Plan, bindings: Binding[]): string[] {
  const bound = new Map(bindings.map(({ kind, name, id }) => [keyOf(kind, name), id]));
  return [...matches].flatMap(([declared, [live]]) => {
    const ids = keysOf(declared).flatMap((key) => bound.get(key) ?? []);
    if (ids.length === 0 || ids.some((id) => id === live?.id)) return [];
    const instead = live ? `${live.id} takes its place` : "it is created anew, without its history";
    return `${declared.name} was bound to ${ids[0]}, which the account no longer lists, so ${instead}. If the list only lags, wait.`;
  });
}

/** Also how a create that landed after it was given up for lost comes to light. */
export function namesakeWarnings({ matches, changes }: Plan, roster: Agent[]): string[] {
  const spokenFor = new Set([...[...matches.values()].flat(), ...changes].map(({ id }) => id));
  const others = groupBy(
    roster.filter(({ id }) => !spokenFor.has(id)),
    (agent) => keyOf(agent.kind, bareName(agent)),
  );
  return [...matches.keys()].flatMap((declared) =>
    (others.get(keyOf(kindOf(declared), declared.name)) ?? []).map(
      ({ kind, id }) => `Another ${kind}, ${id}, is also named ${declared.name}. foreman leaves it alone.`,
    ),
  );
}

export function deletionWarnings({ changes, matches }: Plan, roster: Agent[]): string[] {
  const deleted = new Map(changes.filter(({ action }) => action === "delete").map((change) => [change.id, change]));
  const declared = new Set([...matches.values()].flat());
  const bereft = roster
    .filter((agent) => agent.kind === "group" && !declared.has(agent) && !deleted.has(agent.id))
    .flatMap((group) =>
      group.members
        .flatMap((id) => deleted.get(id) ?? [])
        .map(({ name }) => `Deleting ${name} takes it out of the group ${bareName(group)}, which no crew declares.`),
    );
  const replaces =
    [...deleted.values()].some(({ kind }) => kind === "bot") &&
    changes.some(({ action, kind }) => action === "create" && kind === "bot");
  return [
    ...bereft,
    ...(replaces
      ? ['This deletes one bot and creates another. If that is a rename, declare "previously:" to keep its history.']
      : []),
  ];
}

/** Declared flags that the account does not list, and so cannot be compared. */
export function unlisted({ matches }: Plan): string[] {
  return (["notify", "hidden"] as const).flatMap((field) => {
    const names = [...matches].filter(
      ([declared, [live]]) =>
        "profile" in declared && declared.profile[field] !== undefined && live && live.profile[field] === undefined,
    );
    return names.length > 0
      ? `"${field}" of ${names.map(([{ name }]) => name).join(", ")}: the account does not list it`
      : [];
  });
}
