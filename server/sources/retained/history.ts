// One thread's history in memory: a fold over rows, and the rows that a new window adds to it.
import { sha256 } from "../../files/names.ts";
import type { Event } from "../../model/event.ts";
import { MINUTE } from "../../model/time.ts";
import { type Place, toEvent } from "../grok/entry.ts";
import { isRecord, time } from "../grok/fields.ts";

export interface Row {
  id: string;
  seenAt: number;
  /** It belongs before this entry, not at the end. */
  before?: string;
  /** The entries just before it were never seen. */
  gap?: boolean;
  /** An earlier row holds this entry. */
  revises?: boolean;
  /** Left out when the entry was removed. */
  entry?: object;
}

interface Revision {
  seenAt: number;
  /** Null once it was removed. */
  event: Event | null;
}

interface Tracked {
  revisions: Revision[];
  /** The entries just before it were never seen. */
  gap: boolean;
}

/** A reply that streams changes many times a second. One copy a minute shows that it is alive. */
const STREAMING_INTERVAL = MINUTE;

const latest = (tracked: Tracked | undefined) => tracked?.revisions.at(-1);
const field = (entry: object, name: string): unknown => (entry as Record<string, unknown>)[name];

/** A window's entries by id, in order. One with no id is known by its content. */
export function byId(entries: unknown[]): Map<string, object> {
  const window = new Map<string, object>();
  for (const entry of entries) {
    if (!isRecord(entry)) continue;
    const given = entry.id;
    const hasId = (typeof given === "string" && given !== "") || typeof given === "number";
    window.set(hasId ? String(given) : `~${sha256(JSON.stringify(entry)).slice(0, 12)}`, entry);
  }
  return window;
}

/** The time of a window's oldest entry. One with no time may be of any age. */
export function startOf(window: Map<string, object>): number {
  let start = Infinity;
  for (const entry of window.values()) start = Math.min(start, time(field(entry, "timestampMs")) ?? -Infinity);
  return start;
}

/** The vendor's entry behind an event. */
export const entryOf = (event: Event): object => (JSON.parse(event.stored) as Required<Row>).entry;

/** When an event was first seen in the form that it has. */
export const seenAtOf = (event: Event): number => (JSON.parse(event.stored) as Row).seenAt;

export class History {
  readonly #thread: string;
  readonly #startsMidway: boolean;
  #tracked = new Map<string, Tracked>();
  #order: Tracked[] = [];
  #current: Event[] | undefined;

  /** `startsMidway`: its oldest rows have been dropped. */
  constructor(thread: string, startsMidway = false) {
    this.#thread = thread;
    this.#startsMidway = startsMidway;
  }

  /** The row rests on one which has been dropped: nothing says any more where it belongs. */
  isAdrift({ id, revises, before }: Row): boolean {
    return !this.#tracked.has(id) && (Boolean(revises) || (before !== undefined && !this.#tracked.has(before)));
  }

  /** Passes over a row that is adrift. */
  add(row: Row, { path, line, stored }: Omit<Place, "id" | "thread">): void {
    if (this.isAdrift(row)) return;
    const known = this.#tracked.get(row.id);
    const next = row.before === undefined ? undefined : this.#tracked.get(row.before);

    this.#current = undefined;
    const event = row.entry ? toEvent(row.entry, { id: row.id, thread: this.#thread, path, line, stored }) : null;
    const previous = latest(known)?.event;
    if (event && previous) {
      const moved = event.status !== previous.status || (event.kind === "text" && event.text !== previous.text);
      event.changedAt ??= moved ? row.seenAt : previous.changedAt;
    }
    const revision = { seenAt: row.seenAt, event };
    if (known) return void known.revisions.push(revision);

    const tracked = { revisions: [revision], gap: Boolean(row.gap) || (this.#startsMidway && !this.#order.length) };
    this.#tracked.set(row.id, tracked);
    if (!next) return void this.#order.push(tracked);
    this.#order.splice(this.#order.lastIndexOf(next), 0, tracked);
    next.gap = false;
  }

  /** Each entry in the form that it had at `cutoff`. Its first form counts from its own timestamp. */
  events(cutoff = Infinity): Event[] {
    return cutoff === Infinity ? (this.#current ??= this.#fold(cutoff)) : this.#fold(cutoff);
  }

  #fold(cutoff: number): Event[] {
    const events: Event[] = [];
    let later = false;
    let afterGap = false;
    for (const { revisions, gap } of this.#order) {
      // A gap outlives the removal of the entry that followed it.
      afterGap ||= gap;
      const event = revisions.findLast(({ seenAt }, index) => index === 0 || seenAt <= cutoff)?.event;
      if (event && event.at !== null) later = event.at > cutoff;
      if (!event || later) continue;
      events.push(afterGap ? { ...event, afterGap } : event);
      afterGap = false;
    }
    return events;
  }

  /** A history without the entries that `isSpent` picks. It shares the rest with this one, so use only one of them. */
  without(isSpent: (event: Event) => boolean): History {
    const rest = new History(this.#thread, this.#startsMidway);
    const stays = (tracked: Tracked) => {
      const event = latest(tracked)?.event;
      return !event || !isSpent(event);
    };
    rest.#order = this.#order.filter(stays);
    rest.#tracked = new Map([...this.#tracked].filter(([, tracked]) => stays(tracked)));
    return rest;
  }

  /** The rows that bring this history up to date with a window. */
  changes(window: Map<string, object>, truncated: boolean, seenAt: number): Row[] {
    const held = this.events();
    const [head] = window;
    if (!head) return [];
    const [firstId, first] = head;

    // Entries older than the window have only scrolled out of it. Those missing from within it were removed.
    const places = new Map(held.map((event, index) => [event.id, index]));
    const overlap = [...window.keys()].map((id) => places.get(id)).find((index) => index !== undefined) ?? Infinity;
    // Only a window that opens with an unknown entry is placed by time: timestamps need not be in order.
    const startsAt = places.has(firstId) ? undefined : field(first, "timestampMs");
    const within = (event: Event, index: number) =>
      index >= overlap || (typeof startsAt === "number" && event.at !== null && event.at > startsAt);
    const removed = held.filter((event, index) => within(event, index) && !window.has(event.id));

    const moved = outOfOrder(window.keys(), places);
    const rows: Row[] = [];
    let before: string | undefined;
    for (const [id, entry] of [...window].toReversed()) {
      const last = latest(this.#tracked.get(id));
      if (!last) rows.push({ id, seenAt, before, entry });
      else if (this.#differs(last, entry, seenAt)) rows.push({ id, seenAt, revises: true, entry });
      if (last && !moved.has(id)) before = id;
    }
    rows.reverse();
    const [opening] = rows;
    if (opening?.entry === first && !opening.revises) {
      const earlier = held.findLast((event, index) => !within(event, index));
      const hole = earlier ? !follows(earlier, first) : truncated;
      // The entry stays the row's last field, which `#differs` counts on.
      if (hole) rows[0] = { id: opening.id, seenAt, before: opening.before, gap: true, entry: first };
    }
    return [...removed.map(({ id }) => ({ id, seenAt, revises: true })), ...rows];
  }

  #differs({ event, seenAt: lastSeenAt }: Revision, entry: object, seenAt: number): boolean {
    if (!event) return true;
    if (event.stored.endsWith(`"entry":${JSON.stringify(entry)}}`)) return false;
    const streaming = (candidate: Event) => candidate.kind === "text" && candidate.status === "open";
    return !(streaming(event) && seenAt - lastSeenAt < STREAMING_INTERVAL && streaming(toEvent(entry, event)));
  }
}

/** The held entries that a window shows later than they were held. They keep their place, and place no other. */
function outOfOrder(ids: Iterable<string>, places: Map<string, number>): Set<string> {
  const moved = new Set<string>();
  let furthest = -1;
  for (const id of ids) {
    const place = places.get(id) ?? furthest;
    if (place < furthest) moved.add(id);
    else furthest = place;
  }
  return moved;
}

/** Two windows that share no entry still touch when their sequence numbers do. */
function follows(last: Event, entry: object): boolean {
  const seq = field(entryOf(last), "seq");
  return typeof seq === "number" && field(entry, "seq") === seq + 1;
}
