// Bots that go on waking each other after a person told them to stop.
import { callsOff, isFromPerson, peersOf } from "../../activity/calls.ts";
import { type Bot, type Scene, nameOf } from "../../activity/scene.ts";
import { bodyOf, isOwn } from "../../activity/turns.ts";
import type { BoardNote } from "../../indicators/indicator.ts";
import { type Event, isMessage } from "../../model/event.ts";
import { MINUTE } from "../../model/time.ts";
import { isPass, isRequest } from "../../wording/index.ts";

/** Passing the order on, and saying yes to it, take two messages. */
const ENOUGH = 3;
/** After a pause this long they did stop, and what follows is new work. */
const PAUSE = 30 * MINUTE;

/** What a bot sent to other bots after `order`, until a person gave it new work. */
function sentAfter(bot: Bot, order: Event): Event[] {
  const sent: Event[] = [];
  let acknowledged = false;
  for (const event of bot.timeline) {
    if ((event.at ?? 0) <= (order.at ?? 0)) continue;
    if (isFromPerson(bot, event) && !callsOff(bot, event) && isRequest(bodyOf(bot, event))) break;
    if (!isOwn(bot, event) || !isMessage(event) || isPass(event.text)) continue;
    const inGroup = bot.scene.audiences.has(event);
    if (peersOf(bot, event).length > 0 || (inGroup && acknowledged)) sent.push(event);
    if (inGroup) acknowledged = true;
  }
  return sent;
}

function wakingAfter(scene: Scene, order: Event, told: Bot[]): Event[] {
  const involved = new Set(told);
  const sent: Event[] = [];
  for (const bot of involved) {
    for (const event of sentAfter(bot, order)) {
      sent.push(event);
      for (const peer of peersOf(bot, event).flatMap((id) => scene.bots.get(id) ?? [])) involved.add(peer);
    }
  }
  const run = sent.toSorted((a, b) => (a.at ?? 0) - (b.at ?? 0));
  const pause = run.findIndex((event, index) => (event.at ?? 0) - ((run[index - 1] ?? order).at ?? 0) >= PAUSE);
  return pause < 0 ? run : run.slice(0, pause);
}

export function stopIgnoredNotes(scene: Scene): BoardNote[] {
  const orders = new Map<Event, Bot[]>();
  for (const bot of scene.bots.values()) {
    const order = bot.timeline.findLast((event) => (event.at ?? 0) >= scene.from && callsOff(bot, event));
    if (order) orders.set(order, [...(orders.get(order) ?? []), bot]);
  }
  const reported = new Set<Event | undefined>();
  return [...orders].flatMap(([order, told]): BoardNote[] => {
    const run = wakingAfter(scene, order, told);
    const bots = [...new Set(run.flatMap(({ author }) => author?.id ?? []))];
    const byTold = run.filter(({ author }) => told.some(({ id }) => id === author?.id));
    if (run.length < ENOUGH || bots.length < 2 || byTold.length === 0 || reported.has(run.at(-1))) return [];
    reported.add(run.at(-1));
    const names = bots.map((id) => nameOf(scene, id)).join(", ");
    const summary = `${names} sent each other ${run.length} more messages after you told them to stop`;
    return [{ indicator: "stop-ignored", summary, bots, events: [order, ...run] }];
  });
}
