// One thread's history in memory: a fold over rows, and the rows that a new window adds to it.
import { sha256 } from "../../files/names.ts";
import type { Event } from "../../model/event.ts";
import { MINUTE } from "../../model/time.ts";
import { type Place, toEvent } from "../grok/entry.ts";

export interface Row {
  id: string;
  seenAt: number;
  /** It belongs before this entry, not at the end. */
  before?: string;
  /** The entries just before it were never seen. */
  gap?: boolean;
  /** Left out when the entry was removed. */
  entry?: object;
}

interface Revision {
  seenAt: number;
  /** Null once it was removed. */
  event: Event | null;
}

interface Tracked {
  id: string;
  revisions: Revision[];
}

/** A reply that streams changes many times a second. One copy a minute shows that it is alive. */
const STREAMING_INTERVAL = MINUTE;

const latest = (tracked: Tracked | undefined) => tracked?.revisions.at(-1);
const field = (entry: object, name: string): unknown => (entry as Record<string, unknown>)[name];

/** A window's entries by id, in order. One with no id is known by its content. */
export function byId(entries: unknown[]): Map<string, object> {
  const window = new Map<string, object>();
  for (const entry of entries) {
    if (typeof entry !== "object" || entry === null || Array.isArray(entry)) continue;
    const given = field(entry, "id");
    const hasId = (typeof given === "string" && given !== "") || typeof given === "number";
    window.set(hasId ? String(given) : `~${sha256(JSON.stringify(entry)).slice(0, 12)}`, entry);
  }
  return window;
}

/** The vendor's entry behind an event. */
export const entryOf = (event: Event): object => (JSON.parse(event.stored) as Required<Row>).entry;

export class History {
  readonly #thread: string;
  readonly #tracked = new Map<string, Tracked>();
  #order: Tracked[] = [];
  #current: Event[] | undefined;

  constructor(thread: string) {
    this.#thread = thread;
  }

  add(row: Row, place: Omit<Place, "id" | "thread">): void {
    this.#current = undefined;
    const event = row.entry ? toEvent(row.entry, { ...place, id: row.id, thread: this.#thread }) : null;
    const known = this.#tracked.get(row.id);
    const previous = latest(known)?.event;
    if (event && (row.gap || previous?.afterGap)) event.afterGap = true;
    if (event && previous) {
      const moved = event.status !== previous.status || (event.kind === "text" && event.text !== previous.text);
      event.changedAt ??= moved ? row.seenAt : previous.changedAt;
    }
    const revision = { seenAt: row.seenAt, event };
    if (known) known.revisions.push(revision);
    else this.#insert({ id: row.id, revisions: [revision] }, row.before);
  }

  #insert(tracked: Tracked, beforeId: string | undefined): void {
    this.#tracked.set(tracked.id, tracked);
    const next = beforeId === undefined ? undefined : this.#tracked.get(beforeId);
    if (!next) return void this.#order.push(tracked);
    this.#order.splice(this.#order.lastIndexOf(next), 0, tracked);
    // What comes just before it has now been seen.
    for (const { event } of next.revisions) if (event) event.afterGap = undefined;
  }

  /** Each entry in the form that it had at `cutoff`. Its first form counts from its own timestamp. */
  events(cutoff = Infinity): Event[] {
    if (cutoff === Infinity) return (this.#current ??= this.#order.flatMap((tracked) => latest(tracked)?.event ?? []));
    let later = false;
    return this.#order.flatMap(({ revisions }) => {
      const event = revisions.findLast(({ seenAt }, index) => index === 0 || seenAt <= cutoff)?.event;
      if (event && event.at !== null) later = event.at > cutoff;
      return event && !later ? event : [];
    });
  }

  /** The rows that bring this history up to date with a window. */
  changes(window: Map<string, object>, truncated: boolean, seenAt: number): Row[] {
    const held = this.events();
    const [first] = window.values();
    if (!first) return [];

    // Entries older than the window have only scrolled out of it. Those missing from within it were removed.
    const overlap = held.findIndex((event) => window.has(event.id));
    const startsAt = field(first, "timestampMs");
    const within = (event: Event, index: number) =>
      (overlap >= 0 && index > overlap) || (typeof startsAt === "number" && event.at !== null && event.at > startsAt);
    const removed = held.filter((event, index) => within(event, index) && !window.has(event.id));

    const rows: Row[] = [];
    let before: string | undefined;
    for (const [id, entry] of [...window].toReversed()) {
      const last = latest(this.#tracked.get(id));
      if (!last) rows.push({ id, seenAt, before, entry });
      else if (this.#differs(last, entry, seenAt)) rows.push({ id, seenAt, entry });
      if (last) before = id;
    }
    rows.reverse();
    const opening = rows[0];
    if (opening?.entry === first && !this.#tracked.has(opening.id)) {
      const hole = overlap < 0 && held.length > removed.length ? !follows(held.at(-1), first) : truncated;
      if (hole) opening.gap = true;
    }
    return [...removed.map(({ id }) => ({ id, seenAt })), ...rows];
  }

  #differs({ event, seenAt: lastSeenAt }: Revision, entry: object, seenAt: number): boolean {
    if (!event) return true;
    if (event.stored.endsWith(`"entry":${JSON.stringify(entry)}}`)) return false;
    const streaming = (candidate: Event) => candidate.kind === "text" && candidate.status === "open";
    return !(streaming(event) && seenAt - lastSeenAt < STREAMING_INTERVAL && streaming(toEvent(entry, event)));
  }
}

/** Two windows that share no entry still touch when their sequence numbers do. */
function follows(last: Event | undefined, entry: object): boolean {
  const seq = last && field(entryOf(last), "seq");
  return typeof seq === "number" && field(entry, "seq") === seq + 1;
}
