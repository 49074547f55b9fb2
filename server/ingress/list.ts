import { nameKey } from "../model/crew.ts";
import { clip, plain, plainDeep } from "../text/plain.ts";
import { maskDeep } from "../text/secrets.ts";
import { type Delivery, oldestFirst } from "./delivery.ts";
import { Shelf } from "./shelf.ts";

interface Wanted {
  hook?: string;
  status?: string;
  bot?: string;
  from?: number;
  to?: number;
  limit: number;
  bodies?: boolean;
}

const MAX_SHOWN = 2000;

/** JSON is masked by its keys as well. Masking comes first, since a secret that is cut short may lose its shape. */
function excerptOf(body: Buffer): string {
  let text = body.toString();
  try {
    text = JSON.stringify(maskDeep(JSON.parse(text)));
  } catch {
    // It is not JSON.
  }
  return clip(plain(text), MAX_SHOWN);
}

function matches({ hook, status, bot, from = -Infinity, to = Infinity }: Wanted, delivery: Delivery): boolean {
  const at = Date.parse(delivery.receivedAt);
  const pairs = [
    [hook, delivery.hook],
    [status, delivery.status],
    [bot, delivery.checkIn?.bot],
  ];
  return at >= from && at <= to && pairs.every(([one, own = ""]) => one === undefined || nameKey(one) === nameKey(own));
}

/** The latest deliveries that match, oldest first and safe to print. */
export function listDeliveries(dataDir: string, wanted: Wanted) {
  const read = Shelf.all(dataDir).map((shelf) => shelf.read());
  const all = read.flatMap(({ deliveries }) => deliveries).sort(oldestFirst);
  const matching = all.filter((delivery) => matches(wanted, delivery));
  const deliveries = matching.slice(-wanted.limit).map((delivery) => {
    const { hook, id, receivedAt, status, reason = null, bytes, checkIn = null } = delivery;
    const shelf = Shelf.of(dataDir, hook);
    const path = shelf.hasBody(delivery) ? shelf.pathOf(delivery, "body") : null;
    const body = wanted.bodies ? shelf.bodyOf(delivery) : undefined;
    return { hook, id, receivedAt, status, reason, bytes, checkIn, path, body: body && excerptOf(body) };
  });
  const problems = read.flatMap((shelf) => shelf.problems);
  return plainDeep({ total: all.length, matching: matching.length, deliveries, problems });
}

export type Listing = ReturnType<typeof listDeliveries>;
