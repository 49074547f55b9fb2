// Makes an answer fit a model's context, and says what that left out. Pure.
import { clip } from "../text/plain.ts";

/** Of an answer's JSON. Clients commonly cut a tool's output not far above this. */
export const MAX_BYTES = 40_000;
const LIST_BYTES = 22_000;
/** For the notices, and the lines that say what was cut. */
const SPARE_BYTES = 4000;
const REST_BYTES = MAX_BYTES - LIST_BYTES - SPARE_BYTES;
const MAX_TEXT = 8000;
const MAX_ITEMS = 32;
const MAX_CUTS = 20;

export interface Paging {
  /** The key of the list that is paged. */
  list: string;
  offset: number;
  limit: number;
}

interface Fitted {
  value: unknown;
  cuts: string[];
}

const bytesOf = (value: unknown) => Buffer.byteLength(JSON.stringify(value));

function shorten(value: unknown, path: string, share: number, cuts: string[]): unknown {
  if (typeof value === "string") {
    const max = Math.ceil(MAX_TEXT * share);
    if (value.length <= max) return value;
    const start = clip(value, max);
    cuts.push(`${path}: the first ${start.length} of ${value.length} characters`);
    return start;
  }
  if (Array.isArray(value)) {
    const max = Math.ceil(MAX_ITEMS * share);
    if (value.length > max) cuts.push(`${path}: the first ${max} of ${value.length} items`);
    return value.slice(0, max).map((item, index) => shorten(item, `${path}[${index}]`, share, cuts));
  }
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, shorten(item, path ? `${path}.${key}` : key, share, cuts)]),
  );
}

/** Halves every text and list until the whole fits. It will, since the keys are foreman's own, and few. */
function fit(whole: unknown, path: string, bytes: number, share = 1): Fitted {
  const cuts: string[] = [];
  const value = shorten(whole, path, share, cuts);
  return bytesOf(value) <= bytes ? { value, cuts } : fit(whole, path, bytes, share / 2);
}

/** At least one item, and then as many as fit. */
function pageOf(items: unknown[], { list, offset, limit }: Paging): Fitted[] {
  const page: Fitted[] = [];
  let room = LIST_BYTES;
  for (const item of items.slice(offset, offset + limit)) {
    const fitted = fit(item, `${list}[${page.length}]`, LIST_BYTES);
    room -= bytesOf(fitted.value);
    if (room < 0) break;
    page.push(fitted);
  }
  return page;
}

/** A list that is null is unknown, and so is its total. */
export function bound(result: Record<string, unknown>, paging: Paging): Record<string, unknown> {
  const { list, offset } = paging;
  const { [list]: items, ...others } = result;
  const rest = fit(others, "", REST_BYTES);
  const page = Array.isArray(items) ? pageOf(items, paging) : null;
  const total = Array.isArray(items) ? items.length : null;
  const returned = page?.length ?? 0;
  const nextOffset = offset + returned < (total ?? 0) ? offset + returned : null;
  const cuts = [
    ...(returned < (total ?? 0) ? [`${list}: ${returned} of ${total} items, from offset ${offset}`] : []),
    ...[rest, ...(page ?? [])].flatMap((fitted) => fitted.cuts),
  ];
  if (cuts.length > MAX_CUTS) cuts.push(`and ${cuts.splice(MAX_CUTS).length} more cuts`);
  return {
    truncated: cuts,
    page: { list, total, offset, returned, nextOffset },
    ...(rest.value as object),
    [list]: page?.map(({ value }) => value) ?? null,
  };
}
