import { type Break, type Chain, START } from "./chain.ts";

export interface Verification {
  /** A torn ledger is sound up to a last line that a crash cut short. */
  status: "intact" | "torn" | "broken";
  ok: boolean;
  rows: number;
  /** The hash of the last row. Null when the chain is broken, or empty. */
  head: string | null;
  row?: number;
  reason?: string;
  cannotProve: string;
}

const CANNOT_PROVE =
  "Whoever can write to data/ can rewrite the whole ledger and its head file together, or delete both. Only a head hash kept somewhere else shows that: note it, and check it later with --head.";

/** `noted` is a head hash from an earlier day, or its first characters. */
export function verify({ rows, torn, broken }: Chain, noted?: string): Verification {
  const lost = noted !== undefined && !rows.some(({ hash }) => hash.startsWith(noted));
  const fault: Partial<Break> | undefined =
    broken ??
    (lost
      ? { reason: `no row has the hash ${noted}: the ledger was rewritten or cut since that was its head` }
      : undefined);
  const known = { rows: rows.length, cannotProve: CANNOT_PROVE };
  if (fault) return { status: "broken", ok: false, head: null, ...fault, ...known };
  const { seq, hash } = rows.at(-1) ?? START;
  const head = seq > 0 ? hash : null;
  if (!torn) return { status: "intact", ok: true, head, ...known };
  const reason = "it was torn by a crash before it was acknowledged. The next write sets it aside and goes on";
  return { status: "torn", ok: true, head, row: seq + 1, reason, ...known };
}
