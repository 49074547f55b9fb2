// What the worker of an attempt is told, and how much of that a person has approved.
import type { Attempt } from "../folds/workflows.ts";
import { getBlob } from "../ledger/blobs.ts";
import { type Order, taskHazards } from "../runs/order.ts";
import { behind, paragraphs } from "../text/paragraphs.ts";
import { type Charter, filled } from "./charter.ts";
import { type Flow, type Unit, attemptsAt, isWhole, runOf } from "./flow.ts";
import { shownAt } from "./shown.ts";

/** It always holds the request, which a checker grades it against. */
export function taskOf(charter: Charter, { phase, task }: Unit): string {
  const { prompt, artifact } = phase;
  if (prompt === undefined && !task) return charter.request;
  const holdsRequest = prompt !== undefined && filled(prompt, { ...charter, request: "" }) !== filled(prompt, charter);
  return paragraphs(
    task && [`${task.id} ${task.text}`, ...task.details.map((detail) => `- ${detail}`)].join("\n"),
    prompt && filled(prompt, charter),
    !holdsRequest &&
      `${isWhole(phase) ? "All the work on this request is checked with it" : "This is one step of a larger request"}:\n${charter.request}`,
    artifact && `Write the result to ${filled(artifact, charter)}. It counts only if you write it in this turn.`,
  );
}

/** A hosted bot leaves nothing on the branch, so its reply is handed on. */
function replies({ shop, state }: Flow): string[] {
  return state.passed.flatMap(({ phase, blob }) =>
    blob ? `The result of the phase "${phase}":\n${behind("> ", String(getBlob(shop.ledger.dataDir, blob)))}` : [],
  );
}

/** All that a person has said of this unit, and why the last attempt failed. */
function notes({ shop, state }: Flow, attempt: Attempt): string[] {
  return attemptsAt(state, attempt.phase, attempt.task)
    .filter(({ automatic, run }) => !automatic || run === attempt.run)
    .flatMap(({ note }) => (note ? String(getBlob(shop.ledger.dataDir, note)) : []));
}

function consentsIn({ shop, state }: Flow, phase: string): string[] {
  const given = state.gates.filter(
    (gate) => gate.kind === "consent" && gate.phase === phase && gate.decided?.decision === "approve",
  );
  return given.flatMap((gate) => shownAt(shop.ledger.dataDir, gate).cautions);
}

export function orderFor(flow: Flow, unit: Unit, attempt: Attempt): Order {
  const { phase, task } = unit;
  const asked = paragraphs(taskOf(flow.charter, unit), ...replies(flow));
  const said = notes(flow, attempt);
  const text = paragraphs(
    asked,
    runOf(flow, attempt.after)?.local && "This folder holds the work of the last attempt.",
    ...said,
  );
  // A person wrote the notes, or they tell of a failure; and has read each task of a list that they approved.
  const unseen = new Set(task?.isApproved ? [] : taskHazards(asked));
  const approve = [
    ...(flow.state.approved ?? []),
    ...consentsIn(flow, phase.name),
    ...taskHazards(text).filter((hazard) => !unseen.has(hazard)),
  ];
  return { bot: phase.bot, task: text, spec: task?.spec, approve, now: Date.now(), run: attempt.run };
}
