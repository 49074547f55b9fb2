// What a person's word at a gate comes to, as rows. Each is for one gate, and counts once.
import { refuse } from "../errors.ts";
import { type Gate, type WorkflowEntry, answersTo, openGate, phaseOf } from "../folds/workflows.ts";
import { nameKey } from "../model/crew.ts";
import { afterSetback } from "./attempts.ts";
import { type Flow, attemptEntry, runOf } from "./flow.ts";
import { shownAt } from "./shown.ts";
import { typedText } from "./start.ts";

export type Decision = { by?: string; gate?: string } & (
  | { type: "approve" | "retry" }
  | { type: "reject" | "answer"; note: string }
  | { type: "skip"; task: string }
);

const TAKES: Record<Gate["kind"], Decision["type"][]> = {
  approval: ["approve", "reject", "answer"],
  consent: ["approve", "skip"],
  attention: ["retry", "answer", "reject", "skip"],
  failed: ["retry", "answer", "reject"],
};

export function assertUnfinished({ state }: Flow): void {
  if (phaseOf(state) === undefined) throw refuse(`${state.workflow} is done`);
  if (state.cancelled) throw refuse(`${state.workflow} was cancelled`, [], "Start a new one.");
}

/** With no gate named it is the open one, unless that opened after this command began: nobody has seen it. */
export function gateFor(flow: Flow, { type, gate: named }: Decision): Gate {
  const { shop, state } = flow;
  const id = state.workflow;
  const see = `Nothing was changed. See \`${shop.foreman} workflow show ${id}\`.`;
  assertUnfinished(flow);
  const gate = openGate(state);
  const meant = state.gates.find((each) => each.gate === named?.trim().toLowerCase());
  if (named !== undefined && (!meant || meant !== gate))
    throw refuse(
      meant ? `that gate of ${id} is closed: ${meant.decided?.decision}` : `${id} has no gate ${named}`,
      [],
      see,
    );
  if (!gate)
    throw refuse(`${id} is at no gate`, [], `${see} If it was interrupted: ${shop.foreman} workflow retry ${id}`);
  const openedAt = Date.parse(gate.at);
  if (named === undefined && openedAt > performance.timeOrigin && openedAt <= Date.now())
    throw refuse(`${id} has only just come to a gate, which you have not seen`, [], see);
  if (!TAKES[gate.kind].includes(type))
    throw refuse(
      `there is nothing to ${type} at this gate of ${id}`,
      [gate.summary],
      `It takes:\n${answersTo(gate, shop.foreman).join("\n")}`,
    );
  return gate;
}

export const decisionEntry = (
  { workflow, gate }: Gate,
  decision: Decision["type"] | "withdrawn",
  by?: string,
): WorkflowEntry => ({
  type: "workflow-decision",
  workflow,
  gate,
  decision,
  by,
});

/** New attempts at what went wrong. With `always`, also at what a plain retry would only look at again. */
export function attemptsAfter(
  flow: Flow,
  gate: Gate,
  { note, always }: { note?: string; always: (task?: string) => boolean },
): WorkflowEntry[] {
  const { troubles, text: detail } = shownAt(flow.shop.ledger.dataDir, gate);
  return troubles
    .filter(({ run, redo, task }) => run !== undefined && (redo !== undefined || always(task)))
    .map(({ run, task, reason, redo }) => {
      const words = [redo && afterSetback({ reason, detail }), note].filter(Boolean).join("\n\n");
      const after =
        redo !== "afresh" && runOf(flow, run)?.local
          ? run
          : flow.state.attempts.find((each) => each.run === run && !runOf(flow, run))?.after;
      return attemptEntry(flow, { phase: gate.phase, task, after, note: words || undefined });
    });
}

function skippedEntry({ shop }: Flow, gate: Gate, typed: string): WorkflowEntry {
  const stuck = shownAt(shop.ledger.dataDir, gate).troubles.flatMap(({ task }) => task ?? []);
  const task = stuck.find((id) => nameKey(id) === nameKey(typed));
  if (task) return { type: "workflow-skipped", workflow: gate.workflow, phase: gate.phase, task };
  throw refuse(
    `this gate is not about a task "${typed}"`,
    stuck.length > 0 ? [`It is about ${stuck.join(", ")}.`] : [],
  );
}

export function decisionRows(flow: Flow, gate: Gate, wish: Decision): WorkflowEntry[] {
  const decided = decisionEntry(gate, wish.type, wish.by);
  if (wish.type === "skip") return [decided, skippedEntry(flow, gate, wish.task)];
  if (!("note" in wish))
    return [decided, ...(wish.type === "retry" ? attemptsAfter(flow, gate, { always: () => false }) : [])];
  const words = typedText(wish.type === "reject" ? "the note" : "the answer", wish.note);
  if (gate.kind !== "approval") {
    const attempts = attemptsAfter(flow, gate, { note: `A person says:\n${words}`, always: () => true });
    if (attempts.length > 0) return [decided, ...attempts];
    throw refuse(
      "no worker is there to hear it",
      [gate.summary],
      `Mend that, then: ${flow.shop.foreman} workflow retry ${gate.workflow}`,
    );
  }
  const { questions } = shownAt(flow.shop.ledger.dataDir, gate);
  const asked = questions.map((question, index) => `${index + 1}. ${question}`);
  const note =
    wish.type === "answer" && asked.length > 0
      ? [`These questions were open:`, ...asked, "A person answers:", words].join("\n")
      : `A person read the result, and asks for changes:\n${words}`;
  return [decided, attemptEntry(flow, { phase: gate.phase, after: gate.head && gate.run, note })];
}
