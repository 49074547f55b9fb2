// Effects that a crash or a silent host left open. They are settled by looking at the account, never by repeating them.
import { getBlob } from "../ledger/blobs.ts";
import type { Row } from "../ledger/row.ts";
import { type Effect, effectEntry, effectsIn, unsettledEffects } from "../ledger/effects.ts";
import type { Ledger } from "../ledger/ledger.ts";
import { type Binding, withBindings } from "../model/binding.ts";
import type { Agent } from "../model/observation.ts";
import { MINUTE, duration } from "../model/time.ts";
import type { Outcome, Write } from "../model/write.ts";
import { bind, unbind } from "../workspace/bindings.ts";
import { isUnlisted, sight } from "./landed.ts";
import { isListed } from "./roster.ts";

/** The host's lists are reported to lag by minutes. */
const LAG = 10 * MINUTE;

const RETRY = "If you can see in the app that it is not there, pass --retry-uncertain";

export const AWAITING = `Plan and apply are refused until it is listed, for up to ${duration(LAG)}. ${RETRY}`;

export interface OpenEffect {
  effect: Effect;
  write: Write;
  /** What the account says of it now. */
  outcome: Outcome;
}

export function openEffects(
  dataDir: string,
  rows: Row[],
  roster: Agent[],
  { giveUp }: { giveUp: boolean },
): OpenEffect[] {
  const writes = unsettledEffects(rows).filter(
    ({ action, kind }) => action !== "send" && ["bot", "group"].includes(kind),
  );
  return writes.map((effect) => {
    const write = getBlob(dataDir, effect.blob) as Write;
    const seen = sight(write, roster, { id: effect.id, succeeded: false });
    const left = effect.startedAt + LAG - Date.now();
    if (seen.landed) return { effect, write, outcome: { state: "done", id: seen.id, reason: "found on the account" } };
    // A clock that was set back a little must not make the write look old.
    const mayLag = !giveUp && left > 0 && left < 2 * LAG && isUnlisted(write, roster, effect.id);
    const reason = mayLag
      ? `the host accepted it, but does not list it yet. Try again in up to ${duration(left + MINUTE)}`
      : seen.reason;
    return { effect, write, outcome: { state: mayLag ? "uncertain" : "failed", id: effect.id, reason } };
  });
}

/** Why no plan can be made yet: it would create these a second time. */
export const stillUncertain = (open: OpenEffect[]): string[] =>
  open
    .filter(({ outcome }) => outcome.state === "uncertain")
    .map(
      ({ write, outcome }) => `Creating the ${write.kind} "${write.name}" is uncertain: ${outcome.reason}. ${RETRY}.`,
    );

/** What a delete was sent for and is gone, whatever was made of it then: the list may have lagged. */
export function deletedIds(rows: Row[], roster: Agent[]): Set<unknown> {
  const ids = new Set(rows.filter(({ type, action }) => type === "effect" && action === "delete").map(({ id }) => id));
  for (const { id } of roster) ids.delete(id);
  return ids;
}

/** The name of each id whose delete was seen to land. */
function landedDeletes(rows: Row[], open: OpenEffect[] = []): Map<string | undefined, string> {
  const effects = [...effectsIn(rows).values(), ...open.map(({ effect, outcome }) => ({ ...effect, ...outcome }))];
  const landed = effects.filter(({ action, state }) => action === "delete" && state === "done");
  return new Map(landed.map(({ id, name }) => [id, name]));
}

/** Only foreman's own delete ends a binding, and an empty list confirms none. */
export function withoutDeleted(bindings: Binding[], rows: Row[], open: OpenEffect[], roster: Agent[]): Binding[] {
  const landed = landedDeletes(rows, open);
  return bindings.filter((binding) => roster.length === 0 || !landed.has(binding.id) || isListed(binding, roster));
}

/** What foreman took for deleted and the account lists again. It is still foreman's to prune. */
export function undeleted(rows: Row[], roster: Agent[], bindings: Binding[]): Binding[] {
  const names = landedDeletes(rows);
  for (const { id } of bindings) names.delete(id);
  return roster.flatMap(({ kind, id }) => {
    const name = names.get(id);
    return name === undefined ? [] : { kind, name, id };
  });
}

/** The bindings, with what the open effects turn out to have created. */
export function afterSettling(bindings: Binding[], open: OpenEffect[]): Binding[] {
  const created = open.flatMap(({ write: { action, kind, name }, outcome: { state, id } }) =>
    action === "create" && state === "done" && id ? { kind, name, id } : [],
  );
  return withBindings(bindings, created);
}

/** Brings the bindings up to date with a write, if it landed. It may be done twice. */
export function recordLanded(dataDir: string, { action, kind, name }: Write, { state, id }: Outcome): void {
  if (state !== "done" || !id) return;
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
    // Whether a delete ends its binding is for the plan to say: an empty list does not.
    if (!rebinding && write.action === "create") recordLanded(ledger.dataDir, write, outcome);
    await ledger.append(effectEntry({ ...effect, ...outcome }));
  }
}
