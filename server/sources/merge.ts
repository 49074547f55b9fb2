// Several sources may see one account. They merge by id, into one roster and one thread for each agent.
import type { Event } from "../model/event.ts";
import type { Agent, Observation, Thread } from "../model/observation.ts";
import { seenAtOf } from "./retained/history.ts";

const isFresh = (observation: Observation) => observation.sources.every(({ status }) => status === "fresh");
const observedAt = ({ sources }: Observation) => Math.max(0, ...sources.map((source) => source.observedAt ?? 0));

/** How far a thread is known. */
const reach = (thread: Thread) =>
  thread.path === undefined ? -Infinity : (thread.asOf ?? (thread.problem ? 0 : Infinity));

/** A card only ever closes and a reply only ever finishes, so the settled form is the later one, whoever saw it. */
function laterForm(newer: Event, older: Event, cutoff: number): Event {
  const [form, other] = newer.status === "open" && older.status !== "open" ? [older, newer] : [newer, older];
  if (form.changedAt !== undefined) return form;
  // One source saw it open and the other only settled: together they saw it change.
  const changedAt = form.status === other.status ? other.changedAt : seenAtOf(form);
  if (changedAt === undefined) return form;
  return changedAt > cutoff ? other : { ...form, changedAt };
}

/** The newer thread's entries, and from the older one those before it, in its gaps, or after `seenUntil`. */
function mergeEvents(newer: Event[], older: Event[], seenUntil: number, cutoff: number): Event[] {
  const olderIndex = new Map(older.map((event, index) => [event.id, index]));
  const newerIds = new Set(newer.map((event) => event.id));
  const merged: Event[] = [];
  let next = 0;
  newer.forEach((event, position) => {
    const index = olderIndex.get(event.id);
    const twin = index === undefined ? undefined : older[index];
    const form = twin ? laterForm(event, twin, cutoff) : event;
    if (position === 0 || event.afterGap) {
      const end = index ?? older.findLastIndex((other) => (other.at ?? Infinity) < (event.at ?? 0)) + 1;
      for (const other of older.slice(next, end)) if (!newerIds.has(other.id)) merged.push(other);
      next = Math.max(next, end);
    }
    const mayFollowGap = event.afterGap || (position === 0 && merged.length > 0);
    const afterGap = mayFollowGap && (!twin || twin.afterGap || index === 0);
    merged.push(Boolean(afterGap) === Boolean(form.afterGap) ? form : { ...form, afterGap });
    if (index !== undefined) next = Math.max(next, index + 1);
  });
  const missed = (event: Event) => !newerIds.has(event.id) && (newer.length === 0 || (event.at ?? 0) >= seenUntil);
  return merged.concat(older.slice(next).filter(missed));
}

function mergeThreads(a: Thread, b: Thread, live: Set<Thread>, cutoff: number): Thread {
  const best = reach(b) > reach(a) ? b : a;
  const other = best === a ? b : a;
  if (other.path === undefined) return best;
  const ahead = reach(best) > reach(other);
  const [newer, older] = ahead || (best.readAt ?? 0) >= (other.readAt ?? 0) ? [best, other] : [other, best];
  // A last entry that the host itself no longer gives was removed. One that only a cache lacks is news to that cache.
  const newest = newer.events.findLast((event) => event.at !== null)?.at ?? 0;
  const seenUntil = ahead && live.has(newer) ? Math.max(newest, newer.readAt ?? 0) : newest;
  return { ...best, readAt: newer.readAt, events: mergeEvents(newer.events, older.events, seenUntil, cutoff) };
}

function mergeRosters(observations: Observation[]): Agent[] | null {
  const ranked = observations
    .filter((observation) => observation.roster)
    .toSorted((a, b) => Number(isFresh(b)) - Number(isFresh(a)) || (isFresh(a) ? 0 : observedAt(b) - observedAt(a)));
  const agents = new Map<string, Agent>();
  for (const observation of ranked) {
    const roster = observation.roster ?? [];
    // A stale roster of the same account would bring back bots that have been deleted since.
    if (!isFresh(observation) && roster.some(({ id }) => agents.has(id))) continue;
    for (const agent of roster) if (!agents.has(agent.id)) agents.set(agent.id, agent);
  }
  return ranked.length > 0 ? [...agents.values()] : null;
}

/** `cutoff` is the one that the observations were made with. */
export function merge(observations: Observation[], cutoff = Infinity): Observation {
  const [only] = observations;
  if (only && observations.length === 1) return only;
  const roster = mergeRosters(observations);
  const live = new Set(observations.find(({ sources }) => sources[0]?.kind === "gbot")?.threads.values());
  const threadOf = (id: string) =>
    observations.flatMap(({ threads }) => threads.get(id) ?? []).reduce((a, b) => mergeThreads(a, b, live, cutoff));
  return {
    sources: observations.flatMap(({ sources }) => sources),
    roster,
    threads: new Map(roster?.map(({ id }) => [id, threadOf(id)])),
    fixture: observations.some(({ fixture }) => fixture),
  };
}
