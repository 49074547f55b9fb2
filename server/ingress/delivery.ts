import * as z from "zod";

/** `captured`: on disk, and not yet judged. */
export const STATUSES = ["verified", "rejected", "repeated", "captured"] as const;

export const deliverySchema = z.object({
  version: z.literal(1),
  /** foreman's own random name for it. The sender's `id` cannot be trusted, and may come twice. */
  tag: z.string().regex(/^[\da-f]+$/),
  hook: z.string(),
  id: z.string().nullable(),
  /** No two deliveries of a hook have the same. */
  receivedAt: z.iso.datetime(),
  headers: z.record(z.string(), z.string()),
  /** Of the body as it is stored. */
  bytes: z.int().min(0),
  status: z.enum(STATUSES),
  reason: z.string().optional(),
  fingerprints: z.array(z.string()).optional(),
  /** What it counts for, as the hook said when it came. `recorded`: the ledger has its row. */
  checkIn: z.object({ bot: z.string(), routine: z.string(), recorded: z.boolean() }).optional(),
});

export type Delivery = z.infer<typeof deliverySchema>;

/** A crash or a failed write left work to do on it. */
export const isUnfinished = ({ status, checkIn }: Delivery): boolean =>
  status === "captured" || checkIn?.recorded === false;

export const oldestFirst = (a: Delivery, b: Delivery): number => Date.parse(a.receivedAt) - Date.parse(b.receivedAt);
