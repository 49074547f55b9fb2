// A passed entry closes its bead.
import { realpathSync } from "node:fs";
import { join } from "node:path";
import { ForemanError, explain } from "../errors.ts";
import { withLock } from "../files/lock.ts";
import { sha256 } from "../files/names.ts";
import { makePrivateDir } from "../files/private.ts";
import { effectsIn } from "../ledger/effects.ts";
import { journalled } from "../ledger/journal.ts";
import { EFFECT_ROWS } from "../ledger/kinds.ts";
import { MINUTE } from "../model/time.ts";
import type { SpecView } from "../spec/list.ts";
import type { Site } from "../workspace/site.ts";
import { cacheDir } from "../workspace/workspace.ts";
import { beadsHome } from "./place.ts";
import { type Tracker, trackerAt } from "./program.ts";
import { isBeadId } from "./standing.ts";

/** `already`: it was found closed. `earlier`: foreman has settled it before, and did not look again. */
export type Closing = { state: "closed" | "already" | "earlier" } | { state: "failed"; error: string; fix: string };

const LOCK = { waitMs: 5 * MINUTE, holder: "another foreman that is closing a bead" };

const isClosed = (status: string) => status === "closed" || status === "tombstone";

/** Outside the workspace, since several may share one tracker. */
function lockOf(dir: string): string {
  const locks = join(cacheDir(), "beads");
  makePrivateDir(locks);
  return join(locks, `${sha256(realpathSync(dir))}.lock`);
}

async function closeIfOpen(tracker: Tracker, bead: string, reason: string): Promise<Closing> {
  if (isClosed(await tracker.statusOf(bead))) return { state: "already" };
  const said = await tracker.close(bead, reason);
  // br exits 0 when it declines, as it does for a blocked bead.
  if (isClosed(await tracker.statusOf(bead))) return { state: "closed" };
  throw new ForemanError(`it is still open${said && `: ${said}`}`, "Mend that.");
}

/**
 * Safe to repeat, which is how a crash or a failure is settled. A failure is a result, as the entry passes all the same.
 * Gives nothing where the entry has no bead or does not pass, or no program is configured.
 */
export async function closeBead(
  { workspace, config, ledger }: Pick<Site, "workspace" | "config" | "ledger">,
  { id, bead, status, attested, evidence }: SpecView,
): Promise<Closing | undefined> {
  const program = config.beads?.program;
  if (bead === undefined || status !== "passed" || !program || workspace.simulated) return undefined;
  try {
    // Anyone can recompute a pin. Only the ledger shows that this is the bead that was imported.
    if (!attested)
      throw new ForemanError(`spec entry ${id} is unattested`, `Read it, and run \`foreman spec adopt ${id}\`.`);
    if (!isBeadId(bead)) throw new ForemanError("that is no id of a bead", "Close it by hand.");
    const dir = beadsHome(workspace.root, config);
    const tracker = trackerAt(dir, program);
    return await withLock(lockOf(dir), LOCK, async (): Promise<Closing> => {
      const effects = [...effectsIn(await ledger.rows(EFFECT_ROWS)).values()];
      // If it is open again since, a person meant that.
      if (effects.some((each) => each.kind === "bead" && each.id === bead && each.state === "done"))
        return { state: "earlier" };
      const reason = `foreman spec entry ${id} passed${evidence ? ` in run ${evidence.run}` : ""}`;
      const effect = { action: "close", kind: "bead", name: bead, id: bead, detail: { program, dir, reason } };
      return journalled(ledger, effect, () => closeIfOpen(tracker, bead, reason));
    });
  } catch (error) {
    return { state: "failed", ...explain(error) };
  }
}
