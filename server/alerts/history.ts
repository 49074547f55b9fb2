// What each destination has been told, and what is on its way there: a fold over `alert` and `delivery` rows.
import * as z from "zod";
import type { Entry, Row } from "../ledger/row.ts";
import { STATES } from "../model/state.ts";

const newsSchema = z.discriminatedUnion("kind", [
  z.object({
    kind: z.enum(["worse", "reminder"]),
    id: z.string(),
    name: z.string(),
    state: z.enum(STATES),
    /** Those that fire now. */
    indicators: z.array(z.string()),
    /** Every one told since the card last recovered. */
    findings: z.array(z.string()),
  }),
  z.object({ kind: z.literal("recovered"), id: z.string(), name: z.string(), state: z.enum(STATES) }),
  z.object({ kind: z.enum(["lost-sight", "regained-sight", "test"]) }),
  z.object({ kind: z.literal("digest"), day: z.string() }),
]);

/** One thing that a message says. */
export type News = z.infer<typeof newsSchema>;

const deliverySchema = z.object({
  delivery: z.string(),
  destination: z.string(),
  /** `uncertain`: it may have arrived. `dropped`: it never did, and what it said is decided afresh. */
  state: z.enum(["sending", "sent", "retry", "uncertain", "failed", "dropped"]),
  blob: z.string(),
  attempt: z.int(),
  /** How many attempts may have arrived. */
  doubts: z.int(),
  /** Set while another attempt is to come. */
  retryAt: z.string().optional(),
  reason: z.string().optional(),
  /** A test is tried once, by the command that began it. */
  test: z.boolean().optional(),
});

export type Delivery = z.infer<typeof deliverySchema>;

export type Told = Extract<News, { findings: string[] }> & { at: number };

export interface History {
  cards: Map<string, Told>;
  blind: boolean;
  /** The day of the last digest. */
  digest?: string;
  /** Why it refused a message, while none has got through since. */
  refusal?: string;
  /** The last message, as it last stood. */
  last?: Delivery & { at: number; begunAt: number };
}

export const deliveryEntry = (delivery: Delivery): Entry => ({ type: "delivery", ...deliverySchema.parse(delivery) });

export const newsEntry = ({ delivery, destination }: Delivery, news: News): Entry => ({
  type: "alert",
  destination,
  ...newsSchema.parse(news),
  delivery,
});

function learn(history: History, news: News & { at: number }): void {
  if ("findings" in news) history.cards.set(news.id, news);
  else if (news.kind === "recovered") history.cards.delete(news.id);
  else if (news.kind === "digest") history.digest = news.day;
  else if (news.kind !== "test") history.blind = news.kind === "lost-sight";
}

/**
 * What a destination refused counts as told, so that it is not tried for ever; but only until some other message gets
 * through, which shows that the destination is mended, or until a watch starts, which may have a new token or URL.
 */
export function historyOf(rows: Row[], destination: string, startedAt: number): History {
  const history: History = { cards: new Map(), blind: false };
  const carried = new Map<unknown, (News & { at: number })[]>();
  let refused: (News & { at: number })[] = [];
  for (const row of rows) {
    if (row.destination !== destination) continue;
    const at = Date.parse(row.at);
    const news = row.type === "alert" ? newsSchema.safeParse(row).data : undefined;
    const said = carried.get(row.delivery) ?? [];
    if (news) carried.set(row.delivery, [...said, { ...news, at }]);
    const delivery = row.type === "delivery" ? deliverySchema.safeParse(row).data : undefined;
    if (!delivery) continue;
    const { state, retryAt, test } = delivery;
    if (!test) history.last = { ...delivery, at, begunAt: said[0]?.at ?? at };
    if (state === "failed" && !test && at >= startedAt) {
      refused.push(...said);
      history.refusal = delivery.reason ?? "it was refused";
    }
    if (state === "sent") [refused, history.refusal] = [[], undefined];
    if (state === "sent" || (state === "uncertain" && !retryAt)) for (const one of said) learn(history, one);
  }
  for (const one of refused) learn(history, one);
  return history;
}
