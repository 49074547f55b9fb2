import type { Ledger } from "../ledger/ledger.ts";
import type { Row } from "../ledger/row.ts";
import { stampOf } from "../sources/reader.ts";

/** Gives the way to a fold of the ledger, which is read again only when it has changed. */
export function folding<T>(ledger: Ledger, fold: (rows: Row[]) => T): () => Promise<T> {
  let held: { stamp: string; value: T } | undefined;
  return async () => {
    const stamp = [ledger.path, ledger.headPath].map(stampOf).join();
    if (held?.stamp !== stamp) held = { stamp, value: fold(await ledger.rows()) };
    return held.value;
  };
}
