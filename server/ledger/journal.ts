// Something that foreman does outside the account, with its row in the ledger first.
import { randomUUID } from "node:crypto";
import { explain } from "../errors.ts";
import { putBlob } from "./blobs.ts";
import { type Effect, effectEntry, unsettledEffects } from "./effects.ts";
import { EFFECT_ROWS } from "./kinds.ts";
import type { Ledger } from "./ledger.ts";
import { oneLine, plain } from "../text/plain.ts";

/** `work` has to look before it acts, so that doing it again settles an effect that a crash left open. */
export async function journalled<T>(
  ledger: Ledger,
  { detail, ...what }: Pick<Effect, "action" | "kind" | "name" | "id"> & { detail: unknown },
  work: () => Promise<T>,
): Promise<T> {
  const open = unsettledEffects(await ledger.rows(EFFECT_ROWS)).find(
    ({ action, kind, id }) => action === what.action && kind === what.kind && id === what.id,
  );
  const effect = { ...what, effect: open?.effect ?? randomUUID(), blob: putBlob(ledger.dataDir, detail) };
  await ledger.append(effectEntry({ ...effect, state: "executing" }));
  const result = await work().catch(async (failure: unknown) => {
    await ledger.append(
      effectEntry({ ...effect, state: "failed", reason: oneLine(plain(explain(failure).error), 500) }),
    );
    throw failure;
  });
  await ledger.append(effectEntry({ ...effect, state: "done" }));
  return result;
}
