// The shift as a picture: who was active when, who handed what to whom, and who woke whom.
import { callsOf, expectsWork, isHandoff } from "../activity/calls.ts";
import { blindness, gapsIn } from "../activity/coverage.ts";
import { type Bot, type Scene, nameOf } from "../activity/scene.ts";
import { bodyOf, sendsOf } from "../activity/turns.ts";
import { wakesOf } from "../activity/wakes.ts";
import { groupBy } from "../model/collections.ts";
import type { Event } from "../model/event.ts";
import type { Handoff, Lane, Night, WakeCount } from "../model/night.ts";
import { iso } from "../model/time.ts";
import { oneLine } from "../text/plain.ts";
import { firing, withCards } from "./checks.ts";
import { blockagesIn } from "./notes/root-blocker.ts";

const SLICES = 96;
const MAX_ANSWERED = 400;

function laneOf(bot: Bot): Lane {
  const { from, now } = bot.scene;
  const activity = Array.from({ length: SLICES }, () => 0);
  for (const { at } of sendsOf(bot)) {
    const slice = Math.min(SLICES - 1, Math.floor((((at ?? from) - from) / (now - from)) * SLICES));
    activity[slice] = (activity[slice] ?? 0) + 1;
  }
  const stretches = blindness(bot) ? [{ from, to: now }] : [...gapsIn(bot.thread), { from: bot.now, to: now }];
  const unseen = stretches
    .map((stretch) => ({ from: Math.max(from, stretch.from ?? from), to: stretch.to }))
    .filter((stretch) => stretch.to > stretch.from)
    .map((stretch) => ({ from: iso(stretch.from), to: iso(stretch.to) }));
  return { bot: bot.id, activity, unseen };
}

/** Those of this shift, and earlier ones that still hold something up. */
function handoffsTo(bot: Bot, blocking: Set<Event>): Handoff[] {
  const dropped = new Set(firing(bot).flatMap(({ indicator, events }) => (indicator === "handoff-drop" ? events : [])));
  return [...callsOf(bot).values()].flatMap((call): Handoff | [] => {
    const { event, relief } = call;
    const stuck = blocking.has(event) ? "blocked" : dropped.has(event) ? "dropped" : undefined;
    if (!event.author || event.at === null || !bot.scene.bots.has(event.author.id)) return [];
    if (!stuck && (event.at < bot.scene.from || !isHandoff(call) || !expectsWork(bot, call))) return [];
    return {
      from: event.author.id,
      to: bot.id,
      at: iso(event.at),
      answeredAt: iso(relief?.at ?? null),
      status: stuck ?? (relief ? "answered" : "open"),
      quote: oneLine(bodyOf(bot, event), 100),
    };
  });
}

function wakeCountsOf(bot: Bot): WakeCount[] {
  return [...groupBy(wakesOf(bot), ({ cause, by }) => `${cause} ${by}`).values()].map((wakes) => {
    const [{ cause, by }] = wakes;
    return { cause, by: by && nameOf(bot.scene, by), bot: bot.id, count: wakes.length };
  });
}

export function nightOf(scene: Scene): Night {
  const bots = withCards(scene);
  const blocking = new Set(blockagesIn(scene).flatMap(({ blocked }) => [...blocked.values()]));
  const all = bots.flatMap((bot) => handoffsTo(bot, blocking));
  const answered = all
    .filter(({ status }) => status === "answered")
    .toSorted((a, b) => Date.parse(a.at) - Date.parse(b.at));
  return {
    lanes: bots.map(laneOf),
    handoffs: [...answered.slice(-MAX_ANSWERED), ...all.filter(({ status }) => status !== "answered")],
    handoffsLeftOut: Math.max(0, answered.length - MAX_ANSWERED),
    wakes: bots
      .flatMap(wakeCountsOf)
      .toSorted((a, b) => Number(b.cause === "peer") - Number(a.cause === "peer") || b.count - a.count),
  };
}
