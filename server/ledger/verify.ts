import { rmSync } from "node:fs";
import { explain, ifPossible } from "../errors.ts";
import { getBlob } from "./blobs.ts";
import type { Break, Chain } from "./chain.ts";
import type { Ledger } from "./ledger.ts";
import type { Row } from "./row.ts";

export interface Verification {
  /** A torn ledger is sound up to a last line that a crash cut short. */
  status: "intact" | "torn" | "broken";
  ok: boolean;
  rows: number;
  /** The hash of the last row. Null when the chain is broken, or empty. */
  head: string | null;
  row?: number;
  reason?: string;
  fix?: string;
}

export const CANNOT_PROVE =
  "Whoever can write to data/ can add rows, rewrite the ledger and its head file together, or delete both. Only a head hash kept somewhere else shows that rows up to it were changed: note it, and check it later with --head.";

const TORN = "it was torn by a crash before it was acknowledged. The next write sets it aside and goes on";

type Fault = Partial<Break> & { fix?: string };

function verdict({ rows, torn }: Chain, fault: Fault | undefined): Verification {
  if (fault) return { status: "broken", ok: false, rows: rows.length, head: null, ...fault };
  const sound = { ok: true, rows: rows.length, head: rows.at(-1)?.hash ?? null };
  return torn ? { status: "torn", ...sound, row: rows.length + 1, reason: TORN } : { status: "intact", ...sound };
}

function lostHead(rows: Row[], noted: string | undefined): Fault | undefined {
  if (noted === undefined || rows.some(({ hash }) => hash.startsWith(noted))) return undefined;
  return { reason: `no row has the hash ${noted}: the ledger was rewritten or cut since that was its head` };
}

function badBlob(rows: Row[], dataDir: string): Fault | undefined {
  const seen = new Set<string>();
  for (const { seq, blob } of rows) {
    if (typeof blob !== "string" || seen.has(blob)) continue;
    seen.add(blob);
    try {
      getBlob(dataDir, blob);
    } catch (failure) {
      const { error, fix } = explain(failure);
      return { row: seq, reason: `its blob ${error}`, fix };
    }
  }
  return undefined;
}

const chainFault = ({ broken }: Chain, { fix }: Ledger): Fault | undefined => broken && { ...broken, fix };

/** What the chain alone shows. */
export const verifyChain = (chain: Chain, ledger: Ledger): Verification => verdict(chain, chainFault(chain, ledger));

/** Checks the chain and every blob that it names. `noted` is a head hash from an earlier day, or its start. */
export async function verify(ledger: Ledger, noted?: string): Promise<Verification> {
  // Nothing vouches for a checkpoint, so the next reader makes it again from the chain.
  ifPossible(() => rmSync(ledger.checkpointPath, { force: true }));
  const chain = await ledger.check();
  const { rows } = chain;
  return verdict(chain, chainFault(chain, ledger) ?? lostHead(rows, noted) ?? badBlob(rows, ledger.dataDir));
}
