// All that a person can do to a workflow, from a terminal or a phone.
import { setTimeout as sleep } from "node:timers/promises";
import { explain, refuse } from "../errors.ts";
import { isLocked, withLock } from "../files/lock.ts";
import { makePrivateDir, prepareDataDir } from "../files/private.ts";
import { isCleaned, isLocalRun, isMerged } from "../folds/runs.ts";
import { workflowLock, workflowsDir } from "../folds/workflow-lock.ts";
import { type WorkflowEntry, isMoving, openGate } from "../folds/workflows.ts";
import { SECOND } from "../model/time.ts";
import { stopRun } from "../workers/control.ts";
import { detach } from "../workers/detach.ts";
import type { Shop } from "../workers/shop.ts";
import { type Assignment, assignedEntry } from "./assign.ts";
import { type Decision, assertUnfinished, attemptsAfter, decisionEntry, decisionRows, gateFor } from "./decide.ts";
import { drive } from "./drive.ts";
import { type Flow, readFlow, reread, write } from "./flow.ts";
import { madeBy } from "./local-check.ts";
import { shownAt } from "./shown.ts";
import { type Start, startEntry } from "./start.ts";

export type Act =
  | ({ type: "start"; by?: string } & Start)
  | ({ id: string; gate?: string; by?: string } & (Decision | ({ type: "assign" } & Assignment) | { type: "cancel" }));

/** Called once the act is in the ledger. */
type Accepted = (id: string) => void;

/** One that has just opened a gate may still be tidying up. */
function holding<T>({ ledger }: Shop, id: string, waitMs: number, work: () => Promise<T>): Promise<T> {
  prepareDataDir(ledger.dataDir);
  makePrivateDir(workflowsDir(ledger.dataDir));
  const refusal = refuse(`another foreman is carrying ${id} on`);
  return withLock(workflowLock(ledger.dataDir, id), { waitMs, refusal }, work);
}

async function goOn(shop: Shop, id: string, rows: WorkflowEntry[], accepted: Accepted): Promise<void> {
  if (rows.length > 0) await write({ shop }, ...rows);
  accepted(id);
  await drive(shop, id);
}

function decide(seen: Flow, wish: Decision, accepted: Accepted): Promise<void> {
  const { shop, state } = seen;
  const id = state.workflow;
  if (wish.type === "retry" && wish.gate === undefined && isMoving(state))
    return holding(shop, id, SECOND, () => goOn(shop, id, [], accepted));
  const meant = { ...wish, gate: gateFor(seen, wish).gate };
  return holding(shop, id, 10 * SECOND, async () => {
    const flow = await reread(seen);
    const gate = gateFor(flow, meant);
    const hasChanged =
      wish.type === "approve" && gate.run && gate.head && (await madeBy(flow, gate.run)).change.head !== gate.head;
    if (!hasChanged) return goOn(shop, id, decisionRows(flow, gate, wish), accepted);
    await goOn(shop, id, [decisionEntry(gate, "withdrawn")], () => undefined);
    throw refuse(
      `${gate.artifact ?? "the work"} has changed since it was shown`,
      [],
      `Nothing was approved. Read it as it is now: ${shop.foreman} workflow show ${id}`,
    );
  });
}

/** What is halted goes to the new bot at once. What is under way, or at an approval, stays with the old one. */
async function assign(seen: Flow, wish: Assignment, accepted: Accepted): Promise<void> {
  const { shop, state } = seen;
  const entry = await assignedEntry(seen, wish);
  const gate = openGate(state);
  const isMeant = (task?: string) => (entry.task ?? task) === task;
  const isHere = gate && gate.kind !== "approval" && (entry.phase ?? gate.phase) === gate.phase;
  if (!isHere || !shownAt(shop.ledger.dataDir, gate).troubles.some(({ task }) => isMeant(task))) {
    await write(seen, entry);
    return accepted(state.workflow);
  }
  return holding(shop, state.workflow, 10 * SECOND, async () => {
    const flow = await reread(seen);
    if (openGate(flow.state)?.gate !== gate.gate) throw refuse(`${state.workflow} has moved on meanwhile`);
    const attempts = attemptsAfter(flow, gate, { always: isMeant });
    await goOn(shop, state.workflow, [entry, decisionEntry(gate, "retry", wish.by), ...attempts], accepted);
  });
}

/** The row comes first, so that whoever carries it on starts nothing more. Safe to repeat. */
async function cancel(seen: Flow, by: string | undefined, accepted: Accepted): Promise<void> {
  const { shop, state } = seen;
  if (!state.cancelled) {
    assertUnfinished(seen);
    await write(seen, { type: "workflow-cancelled", workflow: state.workflow, by });
  }
  accepted(state.workflow);
  // A run that was just about to start is caught by a later round. A wait for a hosted bot ends by itself.
  const deadline = performance.now() + 20 * SECOND;
  for (let isHeld = true; isHeld; await sleep(isHeld ? 100 : 0)) {
    isHeld = isLocked(workflowLock(shop.ledger.dataDir, state.workflow)) && performance.now() < deadline;
    const live = (await reread(seen)).runs.filter(isLocalRun).filter((run) => !isCleaned(run) && !isMerged(run));
    await Promise.all(live.map(({ run }) => stopRun(shop, run).catch(explain)));
  }
}

/** Goes on until the next gate or the end, and gives the workflow's id. */
export async function act(shop: Shop, wish: Act, accepted: Accepted = () => undefined): Promise<string> {
  if (wish.type === "start") {
    const entry = await startEntry(shop, wish);
    await holding(shop, entry.workflow, SECOND, () => goOn(shop, entry.workflow, [entry], accepted));
    return entry.workflow;
  }
  const flow = await readFlow(shop, wish.id);
  if (wish.type === "cancel") await cancel(flow, wish.by, accepted);
  else await (wish.type === "assign" ? assign(flow, wish, accepted) : decide(flow, wish, accepted));
  return flow.state.workflow;
}

/** Gives the workflow's id once the act is in the ledger, and leaves another process to carry it on. */
export const actDetached = (shop: Shop, wish: Act): Promise<string> => detach(shop, ["workflow", "carry"], wish);
