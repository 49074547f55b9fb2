// One hook's deliveries: captured, judged, then entered in the ledger. Each step is on disk before the next begins,
// and whatever a crash or a failed write leaves unfinished is taken up at the next start or delivery.
import { randomBytes } from "node:crypto";
import pLimit from "p-limit";
import { ForemanError } from "../errors.ts";
import { Ledger } from "../ledger/ledger.ts";
import { iso } from "../model/time.ts";
import { maskSecrets } from "../text/secrets.ts";
import { type Delivery, isUnfinished } from "./delivery.ts";
import type { Hook } from "./hooks.ts";
import { surplusOf } from "./retention.ts";
import { Shelf } from "./shelf.ts";
import { type Received, SCHEMES, fingerprintsOf, rejectionOf } from "./signatures.ts";
import type { Veil } from "./veil.ts";

/** Unfinished deliveries are never dropped, so past this many no more are taken. */
const MAX_UNFINISHED = 100;
/** Deliveries that wait their turn are held in memory. */
const MAX_WAITING = 128;

type Verdict = Pick<Delivery, "status" | "reason" | "fingerprints" | "checkIn">;

function rewrite({ headers, body }: Omit<Received, "at">, change: (text: string) => string): Omit<Received, "at"> {
  return {
    headers: Object.fromEntries(Object.entries(headers).map(([name, value]) => [name, change(value)])),
    body: Buffer.from(change(body.toString("latin1")), "latin1"),
  };
}

export class Inbox {
  readonly hook: Hook;
  /** Records that could not be read. */
  readonly problems: string[];
  readonly #shelf: Shelf;
  readonly #ledger: Ledger;
  readonly #veil: Veil;
  readonly #keepMiB: number;
  /** One at a time, so that of two alike that come together only one is first. */
  readonly #inTurn = pLimit(1);
  readonly #bodiless = new WeakSet<Delivery>();
  #deliveries: Delivery[];

  /** Only one process at a time may open a hook's inbox. */
  constructor(hook: Hook, { dataDir, veil, keepMiB }: { dataDir: string; veil: Veil; keepMiB: number }) {
    this.hook = hook;
    this.#shelf = Shelf.of(dataDir, hook.name);
    this.#ledger = new Ledger(dataDir);
    this.#veil = veil;
    this.#keepMiB = keepMiB;
    this.#shelf.sweep();
    const { deliveries, problems } = this.#shelf.read();
    this.#deliveries = deliveries;
    this.problems = problems;
  }

  recover(): Promise<void> {
    return this.#inTurn(() => this.#finish());
  }

  /** Settles once the delivery, its verdict and its check-in are on disk. */
  async receive(received: Received): Promise<Delivery> {
    if (this.#inTurn.pendingCount >= MAX_WAITING) {
      throw new ForemanError(`${MAX_WAITING} deliveries are waiting their turn`, "Check that the disk keeps up.");
    }
    return this.#inTurn(async () => {
      if (this.#deliveries.filter(isUnfinished).length >= MAX_UNFINISHED) await this.#finish();
      const delivery = this.#capture(received);
      await this.#finish(delivery);
      return delivery;
    });
  }

  #capture(received: Received): Delivery {
    const { name, signature, bot, routine } = this.hook;
    const tag = randomBytes(6).toString("hex");
    const { headers, body } = rewrite(received, (text) => this.#veil.hide(text, tag));
    const taken = new Set(this.#deliveries.map(({ receivedAt }) => receivedAt));
    let { at } = received;
    while (taken.has(iso(at))) at++;
    const delivery: Delivery = {
      version: 1,
      tag,
      hook: name,
      id: headers[SCHEMES[signature].headers.id] ?? null,
      receivedAt: iso(at),
      headers,
      bytes: body.length,
      status: "captured",
      checkIn: bot && routine ? { bot, routine, recorded: false } : undefined,
    };
    this.#shelf.add(delivery, body);
    this.#deliveries.push(delivery);
    return delivery;
  }

  async #finish(fresh?: Delivery): Promise<void> {
    for (const delivery of this.#deliveries.filter(({ status }) => status === "captured")) {
      this.#update(delivery, await this.#judge(delivery));
    }
    try {
      for (const delivery of this.#deliveries.filter(isUnfinished)) await this.#checkIn(delivery, delivery !== fresh);
    } finally {
      this.#trim();
    }
  }

  /** From the stored copy, so that a verdict after a crash takes the same path as any other. */
  async #judge(delivery: Delivery): Promise<Verdict> {
    const { signature, signingSecret } = this.hook;
    const body = this.#shelf.bodyOf(delivery);
    if (!body) return { status: "rejected", reason: "its body was deleted before it was judged", checkIn: undefined };
    const sent = rewrite({ headers: delivery.headers, body }, (text) => this.#veil.restore(text, delivery.tag));
    const received = { ...sent, at: Date.parse(delivery.receivedAt) };
    const reason = await rejectionOf(signature, signingSecret, received);
    if (reason) return { status: "rejected", reason, checkIn: undefined };

    const fingerprints = fingerprintsOf(signature, received);
    const first = this.#deliveries.find((other) => other.fingerprints?.some((print) => fingerprints.includes(print)));
    if (!first) return { status: "verified", fingerprints };
    const what = first.id === delivery.id ? "id" : "body";
    return { status: "repeated", reason: `the same ${what} came at ${first.receivedAt}`, checkIn: undefined };
  }

  /** An earlier attempt may have written the row and failed before it could note that. */
  async #checkIn(delivery: Delivery, mayBeWritten: boolean): Promise<void> {
    const { checkIn, hook, id, receivedAt } = delivery;
    if (!checkIn) return;
    const rows = mayBeWritten ? await this.#ledger.rows(/^check-in$/) : [];
    const asWritten = maskSecrets(hook);
    if (!rows.some((row) => row.type === "check-in" && row.hook === asWritten && row.receivedAt === receivedAt)) {
      const { bot, routine } = checkIn;
      await this.#ledger.append({ type: "check-in", name: bot, routine, hook, delivery: id, receivedAt });
    }
    this.#update(delivery, { checkIn: { ...checkIn, recorded: true } });
  }

  #update(delivery: Delivery, change: Partial<Verdict>): void {
    this.#shelf.save({ ...delivery, ...change });
    Object.assign(delivery, change);
  }

  #trim(): void {
    const { records, bodies } = surplusOf(this.#deliveries, this.#keepMiB);
    for (const delivery of bodies.filter((delivery) => !this.#bodiless.has(delivery))) {
      this.#shelf.dropBody(delivery);
      this.#bodiless.add(delivery);
    }
    for (const delivery of records) this.#shelf.drop(delivery);
    this.#deliveries = this.#deliveries.filter((delivery) => !records.includes(delivery));
  }
}
