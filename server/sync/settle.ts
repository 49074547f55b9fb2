// Effects that a crash or a silent host left open. They are settled by looking at the account, never by repeating them.
import { getBlob } from "../ledger/blobs.ts";
import { type Effect, effectEntry, unsettledEffects } from "../ledger/effects.ts";
import type { Ledger } from "../ledger/ledger.ts";
import type { Agent } from "../model/observation.ts";
import { MINUTE, duration } from "../model/time.ts";
import type { Outcome, Write } from "../model/write.ts";
import { bind, unbind } from "../workspace/bindings.ts";
import { sight } from "./landed.ts";

/** The host's lists are reported to lag by minutes. */
const LAG = 10 * MINUTE;

export interface OpenEffect {
  effect: Effect;
  write: Write;
  /** What the account says of it now. */
  outcome: Outcome;
}

/** The host gave an id for it, yet lists nothing under that id: either the list lags, or the write was ignored. */
export const isUnlisted = (write: Write, roster: Agent[], id: string | undefined): boolean =>
  write.action === "create" && id !== undefined && !roster.some((agent) => agent.id === id);

export async function openEffects(
  ledger: Ledger,
  roster: Agent[],
  { giveUp }: { giveUp: boolean },
): Promise<OpenEffect[]> {
  return unsettledEffects(await ledger.rows()).map((effect) => {
    const write = getBlob(ledger.dataDir, effect.blob) as Write;
    const seen = sight(write, roster, effect.id);
    const left = effect.startedAt + LAG - Date.now();
    if (seen.landed) return { effect, write, outcome: { state: "done", id: seen.id, reason: "found on the account" } };
    const mayLag = !giveUp && left > 0 && left <= LAG && isUnlisted(write, roster, effect.id);
    const reason = mayLag
      ? `the host accepted it, but does not list it yet. Try again in up to ${duration(left + MINUTE)}`
      : seen.reason;
    return { effect, write, outcome: { state: mayLag ? "uncertain" : "failed", id: effect.id, reason } };
  });
}

/** Brings the bindings up to date with a write that landed. It may be done twice. */
export function recordLanded(dataDir: string, { action, kind, name }: Write, id: string): void {
  if (action === "create") bind(dataDir, { kind, name, id });
  if (action === "delete") unbind(dataDir, id);
}

/** Call it under the apply lock: only then is an effect that is still `executing` known to have lost its process. */
export async function settle(ledger: Ledger, open: OpenEffect[], { rebinding }: { rebinding: boolean }): Promise<void> {
  for (const { effect, write, outcome } of open) {
    if (effect.state === "executing") {
      await ledger.append(
        effectEntry({ ...effect, state: "uncertain", reason: "foreman ended before it saw the outcome" }),
      );
    }
    if (outcome.state === "uncertain") continue;
    if (outcome.state === "done" && outcome.id && !rebinding) recordLanded(ledger.dataDir, write, outcome.id);
    await ledger.append(effectEntry({ ...effect, ...outcome }));
  }
}
