// The ledger's `ack` rows.
import * as z from "zod";
import type { Entry, Row } from "../ledger/row.ts";
import type { Ack } from "../model/records.ts";
import type { Card } from "../model/shift.ts";
import { findingId } from "../shift/acks.ts";

const ackSchema = z.object({ id: z.string(), findings: z.array(z.string()), until: z.string().nullable() });

export function ackEntry(card: Card, until: string | null): Entry {
  const findings = card.detections.map((detection) => findingId(card, detection));
  return { type: "ack", name: card.name, id: card.id, state: card.state, findings, until };
}

/** Oldest first. */
export function acksIn(rows: Row[]): Ack[] {
  return rows.flatMap((row) => {
    const ack = row.type === "ack" ? ackSchema.safeParse(row).data : undefined;
    if (!ack) return [];
    const until = ack.until === null ? null : Date.parse(ack.until);
    return { bot: ack.id, findings: ack.findings, at: Date.parse(row.at), until };
  });
}
