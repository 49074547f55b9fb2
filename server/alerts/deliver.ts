// Every attempt is in the ledger before it is made.
import { randomUUID } from "node:crypto";
import { getBlob, putBlob } from "../ledger/blobs.ts";
import type { Ledger } from "../ledger/ledger.ts";
import type { Entry } from "../ledger/row.ts";
import { concluded } from "./decide.ts";
import { type Delivery, type News, deliveryEntry, newsEntry } from "./history.ts";
import { type Message, messageSchema } from "./message.ts";
import type { Sender } from "./senders.ts";

export interface Route {
  ledger: Ledger;
  /** The destination's. */
  name: string;
  send: Sender;
  conceal: <T>(value: T) => T;
}

async function attempt(route: Route, before: Delivery, message: Message, preface: Entry[] = []): Promise<Delivery> {
  const { ledger, send, conceal } = route;
  const { retryAt: _due, reason: _why, ...rest } = before;
  const sending: Delivery = { ...rest, state: "sending", attempt: before.attempt + 1 };
  await ledger.append(...preface, deliveryEntry(sending));
  const after = concluded(sending, conceal(await send(message, sending)), Date.now());
  await ledger.append(deliveryEntry(after));
  return after;
}

export function deliver(route: Route, news: News[], composed: Message): Promise<Delivery> {
  const message = route.conceal(composed);
  const delivery: Delivery = {
    delivery: randomUUID(),
    destination: route.name,
    state: "sending",
    blob: putBlob(route.ledger.dataDir, message),
    attempt: 0,
    doubts: 0,
    test: news[0]?.kind === "test" || undefined,
  };
  const said = route.conceal(news).map((one) => newsEntry(delivery, one));
  return attempt(route, delivery, message, said);
}

/** The same message, under the same key. */
export const redeliver = (route: Route, delivery: Delivery): Promise<Delivery> =>
  attempt(route, delivery, messageSchema.parse(getBlob(route.ledger.dataDir, delivery.blob)));
