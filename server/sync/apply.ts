// The only code that creates, changes or deletes hosted bots and groups.
import { refuse } from "../errors.ts";
import { awaitStrayWrites, openWriter } from "../account/write.ts";
import { putBlob } from "../ledger/blobs.ts";
import type { Binding } from "../model/binding.ts";
import type { Agent } from "../model/observation.ts";
import { salvageBindings, writeBindings } from "../workspace/bindings.ts";
import type { Tools } from "./carry-out.ts";
import { type Progress, type Result, execute } from "./execute.ts";
import { assertUnmoved } from "./fingerprints.ts";
import { saveBeforeDelete } from "./keepsake.ts";
import { type Patience, ReadBack } from "./read-back.ts";
import { massDeletion } from "./refusals.ts";
import { type PlanOptions, type Review, review } from "./review.ts";
import { only } from "./roster.ts";
import { type SavedPlan, assertAsSaved } from "./saved-plan.ts";
import { type Session, withSyncLock } from "../workspace/session.ts";
import { type OpenEffect, recordLanded, settle } from "./settle.ts";
import { type PlanView, viewOf } from "./view.ts";

export interface ApplyOptions extends PlanOptions, Patience {
  saved?: SavedPlan;
  allowDirty: boolean;
  allowMassDelete: boolean;
  show(view: PlanView): void;
  progress: Progress;
  /** A gbot that an earlier apply started is still running. */
  onWait: () => void;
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

function assertAllowed({ git, plan }: Review, { allowDirty, allowMassDelete }: ApplyOptions): void {
  const dirt = git.error ? [`git cannot tell: ${git.error}`] : git.uncommitted;
  if (dirt.length > 0 && !allowDirty)
    throw refuse("there are uncommitted crew files", dirt, "Commit them, or pass --allow-dirty.");
  const mass = massDeletion(plan);
  if (mass && !allowMassDelete)
    throw refuse("too many deletions at once", [mass], "If that is what you want, pass --allow-mass-delete.");
}

/** Journals the decision, and binds what it adopts. */
async function begin({ ledger, source, workspace }: Session, reviewed: Review): Promise<void> {
  const { plan, git, fingerprints, options } = reviewed;
  await ledger.append(
    {
      type: "apply-started",
      commit: git.commit,
      dirty: git.uncommitted.length > 0 || git.error !== undefined,
      plan: fingerprints.changes,
      changes: plan.changes.length,
    },
    ...(options.rebind
      ? [{ type: "rebound", blob: putBlob(workspace.dataDir, salvageBindings(workspace.dataDir)) }]
      : []),
    ...plan.adoptions.map((adoption) => ({ type: "adopted", ...adoption })),
  );
  writeBindings(workspace.dataDir, plan.bindings);
  if (options.rebind) await source.replaceRoster(reviewed.roster);
}

async function toolsFor(session: Session, { roster }: Review, patience: Patience): Promise<Tools> {
  const { program, ledger, account, workspace } = session;
  const write = await openWriter(program, ledger);
  const readBack = new ReadBack(account, roster, patience);
  return {
    roster: () => readBack.roster,
    save: (agent) => saveBeforeDelete(session, readBack.roster, agent),
    // The binding comes before the effect's last row, so that a crash between them leaves the effect open.
    send: (sent) =>
      write(sent, async (reply) => {
        const outcome = await readBack.confirm(sent, reply);
        recordLanded(workspace.dataDir, sent, outcome);
        return outcome;
      }),
  };
}

/** The board takes an empty roster for a failed read, unless it is told that this one is meant. */
async function tellIfEmptied({ source }: Session, roster: Agent[]): Promise<void> {
  const emptied = only(roster, "bot").length === 0 && only(source.retainedRoster(), "bot").length > 0;
  if (emptied) await source.replaceRoster(roster);
}

async function applyReviewed(session: Session, reviewed: Review, options: ApplyOptions): Promise<Result[]> {
  const { plan } = reviewed;
  if (plan.changes.length + plan.adoptions.length === 0 && !options.rebind) {
    writeBindings(session.workspace.dataDir, plan.bindings);
    await tellIfEmptied(session, reviewed.roster);
    return [];
  }
  if (options.ask && !(await options.ask())) throw refuse("the plan was not approved", []);
  // A person may take long to answer, and reading the transcripts takes time too.
  assertUnmoved(reviewed.fingerprints, (await review(session, options)).fingerprints);

  await begin(session, reviewed);
  const tools = await toolsFor(session, reviewed, options);
  const results = await execute(plan, tools, options.progress);
  await tellIfEmptied(session, tools.roster());
  const landed = results.filter(({ status }) => status === "done").length;
  await session.ledger.append({ type: "apply-ended", landed, notLanded: results.length - landed });
  return results;
}

export function apply(session: Session, options: ApplyOptions): Promise<Applied> {
  const { ledger, workspace } = session;
  return withSyncLock(workspace, async () => {
    await awaitStrayWrites(ledger, options.onWait);
    const settleOpen = (open: OpenEffect[]) => settle(ledger, open, { rebinding: options.rebind });
    const reviewed = await review(session, options, settleOpen);
    if (options.saved) assertAsSaved(options.saved, reviewed);
    assertAllowed(reviewed, options);
    const view = await viewOf(session, reviewed, Date.now());
    options.show(view);

    const changes = await applyReviewed(session, reviewed, options);
    const { fixture, commit, adoptions, warnings } = view;
    return { ok: changes.every(({ status }) => status === "done"), fixture, commit, changes, adoptions, warnings };
  });
}
