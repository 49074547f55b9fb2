// How much of a bot foreman could not see. What was not seen is never taken for silence.
import { once } from "../model/collections.ts";
import type { Event } from "../model/event.ts";
import type { Thread } from "../model/observation.ts";
import { type Bot, nameOf } from "./scene.ts";

export interface Gap {
  /** Null when it is the start of the thread that is missing. */
  from: number | null;
  to: number;
  /** The first entry after it. */
  event: Event;
}

export const gapsIn = once(({ events }: Thread): Gap[] =>
  events.flatMap((event, index) =>
    event.afterGap && event.at !== null ? { from: events[index - 1]?.at ?? null, to: event.at, event } : [],
  ),
);

const chatsOf = (bot: Bot): Thread[] => [
  bot.thread,
  ...bot.groups.flatMap(({ id }) => bot.scene.threads.get(id) ?? []),
];

export const gapsOf = once((bot: Bot): Gap[] => chatsOf(bot).flatMap(gapsIn));

/** Why nothing can be said of the bot's silences at all. */
export const blindness = once(({ thread }: Bot): string | undefined => {
  if (thread.path === undefined) return `its thread could not be read: ${thread.problem ?? "no source has it"}`;
  const last = thread.events.findLast((event) => event.by !== "product");
  if (last) return last.at === null ? "its latest entry has no timestamp" : undefined;
  return thread.events.some((event) => event.kind === "unknown")
    ? "its thread holds no entry that foreman understands"
    : undefined;
});

/** Why the bot may have spoken unseen in one of its groups. */
export function unseenGroup({ groups, scene, now }: Bot): string | undefined {
  const unseen = groups.find(({ id }) => {
    const thread = scene.threads.get(id);
    return thread?.path === undefined || thread.problem !== undefined || (thread.asOf ?? now) < now;
  });
  return unseen && `its group ${nameOf(scene, unseen.id)} could not be read`;
}

/** Part of the shift was not seen, so counts are lower bounds. */
export function isPartial(bot: Bot): boolean {
  const { from, now } = bot.scene;
  const undated = bot.activity.some((event) => event.at === null);
  return bot.now < now || undated || unseenGroup(bot) !== undefined || gapsOf(bot).some((gap) => gap.to > from);
}

/** The moment up to which a silence after `event` is known to have lasted. */
export const knownUntil = (bot: Bot, event: Event): number =>
  Math.min(bot.now, bot.scene.threads.get(event.thread)?.asOf ?? bot.now);
