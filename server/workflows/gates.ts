// The rows with which a workflow comes to a person.
import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { patchFile } from "../folds/run-files.ts";
import { isLocalRun, isMerged } from "../folds/runs.ts";
import type { Gate, Shown, WorkflowEntry } from "../folds/workflows.ts";
import { putBlob } from "../ledger/blobs.ts";
import { oneLine, plain, plainDeep } from "../text/plain.ts";
import { plural } from "../text/plural.ts";
import { git } from "../workers/git.ts";
import { contractOf } from "../workers/inspection.ts";
import { seriousFindings } from "../workers/merge.ts";
import type { Halt } from "./attempts.ts";
import { type CharterPhase, filled } from "./charter.ts";
import { type Flow, isWhole, runOf } from "./flow.ts";
import type { Replied } from "./hosted.ts";
import type { Made } from "./local-check.ts";
import { openQuestions } from "./tasks.ts";

const MAX_SHOWN = 256_000;

type Opening = Pick<Gate, "kind" | "summary" | "run" | "head" | "artifact" | "questions" | "task">;

function gateEntry(
  { shop, state }: Flow,
  phase: CharterPhase,
  opening: Opening,
  { text, ...rest }: Partial<Shown>,
): WorkflowEntry {
  const whole = text && plain(text.slice(0, 2 * MAX_SHOWN));
  const shown =
    whole && whole.length > MAX_SHOWN ? `${whole.slice(0, MAX_SHOWN)}\n[cut: the file has the rest]` : whole;
  return {
    type: "workflow-gate",
    workflow: state.workflow,
    phase: phase.name,
    gate: randomBytes(3).toString("hex"),
    ...opening,
    summary: oneLine(plain(opening.summary), 700),
    blob: putBlob(shop.ledger.dataDir, { ...plainDeep(rest), text: shown }),
  };
}

export function haltEntry(flow: Flow, phase: CharterPhase, halts: Halt[]): WorkflowEntry {
  const needsPerson = ({ kind, task }: Halt) =>
    task !== undefined || kind === "asks" || (kind === "stall" && phase.on_stall === "attention");
  const isConsent = halts.every(({ hazards }) => hazards);
  const kind = isConsent ? "consent" : halts.some(needsPerson) ? "attention" : "failed";
  const summary = halts.map(({ task, reason }) => (task ? `${task}: ${reason}` : reason)).join("; ");
  const troubles = halts.map(({ task, run, reason, redo }) => ({ task, run, reason, redo }));
  const cautions = isConsent ? [...new Set(halts.flatMap(({ hazards = [] }) => hazards))] : [];
  const text = halts.flatMap(({ detail }) => detail || []).join("\n") || undefined;
  return gateEntry(
    flow,
    phase,
    { kind, summary, task: halts[0]?.task, run: runOf(flow, halts[0]?.run)?.run },
    { troubles, cautions, text },
  );
}

/** The findings above low that a merge would bring in. Those of earlier runs too, which no person may have seen. */
export function findingsFor(flow: Flow, phase: CharterPhase, { run }: Made): string[] {
  const earlier = isWhole(phase) ? flow.runs.filter(isLocalRun).filter(isMerged) : [];
  return [...new Set([run, ...earlier].flatMap((each) => seriousFindings(flow.shop, each)))];
}

function summaryOf(
  { charter }: Flow,
  phase: CharterPhase,
  { run, change }: Made,
  artifact: string | undefined,
): string {
  const what = artifact ?? `the diff of ${plural(change.files.length, "file")}`;
  const verdict = run.verdicts.at(-1);
  const then = phase.pull_request
    ? ", for a pull request"
    : phase.merge
      ? `, to be merged into ${charter.origin?.into ?? "the current branch"}`
      : "";
  return `Approve ${what}${then}.${verdict ? ` ${verdict.checker} approves: ${verdict.summary}` : ""}`;
}

/** Undefined where the phase needs no person. */
export async function approvalEntry(
  flow: Flow,
  phase: CharterPhase,
  result: Made | Replied,
  id: string,
): Promise<WorkflowEntry | undefined> {
  const { shop, charter } = flow;
  if ("reply" in result) {
    const opening = { kind: "approval", summary: `Approve the reply of ${runOf(flow, id)?.name}.`, run: id } as const;
    return phase.approval ? gateEntry(flow, phase, opening, { text: result.reply, path: result.path }) : undefined;
  }
  const { run, change } = result;
  const artifact = phase.artifact && filled(phase.artifact, charter);
  const text = artifact ? await git(run.local.repo, "cat-file", "blob", `${change.head}:./${artifact}`) : change.patch;
  const questions = phase.questions ? openQuestions(text) : [];
  const findings = findingsFor(flow, phase, result);
  if (!phase.approval && questions.length === 0 && !(phase.merge && findings.length > 0)) return undefined;

  const others = artifact ? change.files.filter((file) => file !== artifact) : [];
  const cautions = [
    ...findings,
    ...(isWhole(phase) ? flow.state.skipped.map(({ task }) => `The task ${task} was skipped.`) : []),
    ...(others.length > 0
      ? [`It also changed ${plural(others.length, "other file")}: ${others.slice(0, 10).join(", ")}`]
      : []),
    ...(phase.verify && !contractOf(shop, run, undefined).verify
      ? ["No linters or tests were found, so none were run."]
      : []),
  ];
  const summary =
    questions.length > 0
      ? `${artifact} has ${plural(questions.length, "open question")}.`
      : summaryOf(flow, phase, result, artifact);
  const path = artifact ? join(run.local.worktree, artifact) : patchFile(shop.ledger.dataDir, id);
  const opening = {
    kind: "approval",
    summary,
    run: id,
    head: change.head,
    artifact,
    questions: questions.length || undefined,
  } as const;
  return gateEntry(flow, phase, opening, { text, path, questions, cautions });
}
