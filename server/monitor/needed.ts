// The entries that a later judgement may come to need, though the present one shows nothing of them.
import { pathsIn } from "../activity/paths.ts";
import type { Bot, Scene } from "../activity/scene.ts";
import { turnsOf } from "../activity/turns.ts";
import type { Event } from "../model/event.ts";
import { HOUR } from "../model/time.ts";

/** For the turn or the task that the shift begins in, and for entries that arrive late. */
const LEAD_IN = 6 * HOUR;
/** A message from a peer is read as an answer if the bot asked for one within this long. */
const ASKED_WITHIN = 48 * HOUR;
/** More than the longest loop that has yet to fire, and what came before it. */
const LAST_ACTS = 12;

/** An entry is the same in every source's copy of its thread. */
export const keyOf = ({ thread, id }: Event): string => `${thread}\n${id}`;

function neededBy(bot: Bot, horizon: number): Event[] {
  const { timeline, activity, scene } = bot;
  const isAmongBots = (event: Event) => event.to !== undefined || scene.audiences.has(event);
  const lastActs = activity.at(-LAST_ACTS);
  const lately = lastActs ? timeline.slice(timeline.indexOf(lastActs)) : timeline;
  const amongBots = timeline.filter((event) => isAmongBots(event) && (event.at ?? 0) >= horizon - ASKED_WITHIN);
  // A path that was handed over, however long ago, is no collision.
  const handovers = [...new Set(turnsOf(bot).values())].flatMap(({ first, events }) =>
    isAmongBots(first) && events.some(({ text }) => pathsIn(text).length > 0) ? events : [],
  );
  return [...lately, ...amongBots, ...handovers];
}

/** One entry for each name that a bot no longer bears, since it may still be called by it. */
function formerNames({ threads, agents }: Scene): Event[] {
  const last = new Map<string, Event>();
  for (const { events } of threads.values()) {
    for (const event of events) {
      const { author } = event;
      if (author?.name && author.name !== agents.get(author.id)?.name) last.set(`${author.id}\n${author.name}`, event);
    }
  }
  return [...last.values()];
}

/** Everything from `horizon` on, and of what is older, the entries with these keys. */
export function neededIn(scene: Scene): { horizon: number; keys: Set<string> } {
  const horizon = scene.from - LEAD_IN;
  const needed = [...[...scene.bots.values()].flatMap((bot) => neededBy(bot, horizon)), ...formerNames(scene)];
  return { horizon, keys: new Set(needed.filter(({ at }) => (at ?? 0) < horizon).map(keyOf)) };
}
