// Bots that go on waking each other after a person told them to stop.
import { callsOff, isFromPerson, peersOf } from "../../activity/calls.ts";
import { type Bot, type Scene, namesOf } from "../../activity/scene.ts";
import { countWhile } from "../../activity/search.ts";
import { bodyOf, chatOf, isOwn } from "../../activity/turns.ts";
import type { BoardNote } from "../../indicators/indicator.ts";
import { groupBy } from "../../model/collections.ts";
import { type Event, isMessage } from "../../model/event.ts";
import { MINUTE } from "../../model/time.ts";
import { isPass, isRequest, tellsToStop } from "../../wording/index.ts";

/** Messages beyond passing the order on and saying yes to it. */
const ENOUGH = 2;
/** After a pause this long they did stop, and what follows is new work. */
const PAUSE = 30 * MINUTE;

const timeOf = (event: Event | undefined) => event?.at ?? 0;

/** What a bot sent to other bots from `since` on, until a person gave it new work or it paused. */
function sentAfter(bot: Bot, since: Event): Event[] {
  const { timeline } = bot;
  const sent: Event[] = [];
  let heard = since;
  for (let index = countWhile(timeline, (event) => timeOf(event) <= timeOf(since)); ; index++) {
    const event = timeline[index];
    if (!event || timeOf(event) - timeOf(heard) >= PAUSE) return sent;
    if (isFromPerson(bot, event) && !callsOff(bot, event) && isRequest(bodyOf(bot, event))) return sent;
    if (!isMessage(event) || isPass(event.text) || !(event.to || bot.scene.audiences.has(event))) continue;
    heard = event;
    if (isOwn(bot, event)) sent.push(event);
  }
}

/** What the bots that were told, and those that they woke, sent each other. Oldest first. */
function wakingAfter(scene: Scene, order: Event, told: Bot[]): Event[] {
  const wokenBy = new Map(told.map((bot) => [bot, order]));
  const sent: Event[] = [];
  for (const [bot, since] of wokenBy) {
    for (const event of sentAfter(bot, since)) {
      sent.push(event);
      for (const peer of peersOf(bot, event).flatMap((id) => scene.bots.get(id) ?? [])) {
        if (!wokenBy.has(peer)) wokenBy.set(peer, event);
      }
    }
  }
  return sent.toSorted((a, b) => timeOf(a) - timeOf(b));
}

/** Each bot may answer the order or pass it on, once in each chat. To ask for more work is neither. */
function goesOn(run: Event[]): boolean {
  const firsts = [...groupBy(run, (event) => `${event.author?.id} ${chatOf(event)}`).values()].flatMap(
    ([first]) => first ?? [],
  );
  const courtesies = firsts.filter(({ text }) => tellsToStop(text) || !isRequest(text));
  return run.length - courtesies.length >= ENOUGH;
}

export function stopIgnoredNotes(scene: Scene): BoardNote[] {
  const orders = [...scene.bots.values()].flatMap((bot) => {
    const order = bot.timeline.findLast((event) => timeOf(event) >= scene.from && callsOff(bot, event));
    return order ? { bot, order } : [];
  });
  const seen = new Set<Event>();
  return [...groupBy(orders, ({ order }) => `${order.thread} ${order.id}`).values()].flatMap((given): BoardNote[] => {
    const told = given.map(({ bot }) => bot);
    const order = given[0]?.order;
    // Bots that were told one by one make one note.
    if (!order || told.some((bot) => sentAfter(bot, order).some((event) => seen.has(event)))) return [];
    const run = wakingAfter(scene, order, told);
    for (const event of run) seen.add(event);
    const bots = [...new Set(run.flatMap(({ author }) => author?.id ?? []))];
    if (bots.length < 2 || !goesOn(run)) return [];
    const names = namesOf(scene, bots);
    const summary = `${names} sent each other ${run.length} more messages after you told them to stop`;
    return [{ indicator: "stop-ignored", summary, bots, events: [order, ...run] }];
  });
}
