// The only code that creates, changes or deletes hosted bots and groups.
import { awaitStrayWrites, openWriter } from "../account/write.ts";
import { putBlob } from "../ledger/blobs.ts";
import type { Binding } from "../model/binding.ts";
import { SECOND } from "../model/time.ts";
import { readBindings, writeBindings } from "../workspace/bindings.ts";
import { type Result, type Tools, execute } from "./execute.ts";
import { saveBeforeDelete } from "./keepsake.ts";
import { massDeletion } from "./refusals.ts";
import { type PlanOptions, type Review, assertUnmoved, review } from "./review.ts";
import { type SavedPlan, assertAsSaved } from "./saved-plan.ts";
import { type Session, refuse, withSyncLock } from "./session.ts";
import { type OpenEffect, settle } from "./settle.ts";
import { type PlanView, viewOf } from "./view.ts";

export interface ApplyOptions extends PlanOptions, Pick<Tools, "progress" | "looks"> {
  saved?: SavedPlan;
  allowDirty: boolean;
  allowMassDelete: boolean;
  show(view: PlanView): void;
  /** Asks a person. Left out when they approved beforehand. */
  ask?: () => Promise<boolean>;
}

export interface Applied {
  /** Every change landed. */
  ok: boolean;
  fixture: boolean;
  commit: string | null;
  changes: Result[];
  adoptions: Binding[];
  warnings: string[];
}

/** As long as a gbot call may take by default. */
const STRAY_WRITE_MS = 20 * SECOND;

function assertAllowed({ git, plan }: Review, { allowDirty, allowMassDelete }: ApplyOptions): void {
  const dirt = git.error ? [`git cannot tell: ${git.error}`] : git.uncommitted;
  if (dirt.length > 0 && !allowDirty)
    throw refuse("there are uncommitted crew files", dirt, "Commit them, or pass --allow-dirty.");
  const mass = massDeletion(plan);
  if (mass && !allowMassDelete)
    throw refuse("too many deletions at once", [mass], "If that is what you want, pass --allow-mass-delete.");
}

/** Keeps the bindings that --rebind drops, if they can be read. */
function formerBindings(dataDir: string): string | undefined {
  try {
    return putBlob(dataDir, readBindings(dataDir));
  } catch {
    return undefined;
  }
}

async function applyReviewed(session: Session, reviewed: Review, options: ApplyOptions): Promise<Result[]> {
  const { ledger, source, account, program } = session;
  const { dataDir } = session.workspace;
  const { plan, git, fingerprints } = reviewed;
  const write = await openWriter(program, ledger);
  await ledger.append(
    {
      type: "apply-started",
      commit: git.commit,
      dirty: git.uncommitted.length > 0,
      plan: fingerprints.changes,
      changes: plan.changes.length,
    },
    ...(options.rebind ? [{ type: "rebound", blob: formerBindings(dataDir) }] : []),
    ...plan.adoptions.map((adoption) => ({ type: "adopted", ...adoption })),
  );
  writeBindings(dataDir, plan.bindings);
  if (options.rebind) await source.replaceRoster(reviewed.roster);
  if (plan.changes.some(({ action }) => action === "delete")) await source.refresh();

  const { threads } = source.observe(Date.now());
  const save: Tools["save"] = (agent) => saveBeforeDelete(dataDir, agent, threads.get(agent.id));
  const { results, roster } = await execute(plan, reviewed.roster, { ...options, account, write, dataDir, save });
  // The board takes an empty roster for a failed read, unless it is told that this one is meant.
  if (!roster.some(({ kind }) => kind === "bot")) await source.replaceRoster(roster);
  const landed = results.filter(({ status }) => status === "done").length;
  await ledger.append({ type: "apply-ended", landed, notLanded: results.length - landed });
  return results;
}

export function apply(session: Session, options: ApplyOptions): Promise<Applied> {
  const { ledger, workspace } = session;
  return withSyncLock(workspace, async () => {
    await awaitStrayWrites(ledger, STRAY_WRITE_MS);
    const settleOpen = (open: OpenEffect[]) => settle(ledger, open, { rebinding: options.rebind });
    const reviewed = await review(session, options, settleOpen);
    if (options.saved) assertAsSaved(options.saved, reviewed);
    assertAllowed(reviewed, options);
    const view = await viewOf(session, reviewed, Date.now());
    options.show(view);

    const { plan } = reviewed;
    const hasWork = plan.changes.length + plan.adoptions.length > 0 || options.rebind;
    if (hasWork && options.ask && !(await options.ask())) throw refuse("the plan was not approved", []);
    // A person may take long to answer, and reading the transcripts takes time too.
    if (hasWork) assertUnmoved(reviewed.fingerprints, (await review(session, options)).fingerprints);
    else if (plan.bindings.length > 0) writeBindings(workspace.dataDir, plan.bindings);

    const changes = hasWork ? await applyReviewed(session, reviewed, options) : [];
    const { fixture, commit, adoptions, warnings } = view;
    return { ok: changes.every(({ status }) => status === "done"), fixture, commit, changes, adoptions, warnings };
  });
}
