// Workflows, as a fold over the ledger: it is all their state, so any process can carry one on. Pure.
import * as z from "zod";
import { refuse } from "../errors.ts";
import type { Entry, Row } from "../ledger/row.ts";

const workflow = z.string();
const phase = z.string();
const task = z.string().optional();

const troubleSchema = z.object({
  task,
  run: z.string().optional(),
  reason: z.string(),
  /** What another try starts from. Unset: the run stands, and only what follows it is tried again. */
  redo: z.enum(["its-work", "afresh"]).optional(),
});

const entrySchema = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("workflow-started"),
    workflow,
    name: z.string(),
    /** The start of the request. The blob has it all, and the definition as it stood. */
    request: z.string(),
    phases: z.array(phase),
    blob: z.string(),
    /** What a person's --approve let through. */
    approved: z.array(z.string()).optional(),
  }),
  /** Names a run before it starts, so that a crash in between starts no second one. */
  z.object({
    type: z.literal("workflow-attempt"),
    workflow,
    phase,
    task,
    run: z.string(),
    /** The run whose work it carries on. */
    after: z.string().optional(),
    /** The blob of what its worker is told of the attempt before. */
    note: z.string().optional(),
    /** No person asked for it, so it counts against `retries`. */
    automatic: z.boolean().optional(),
  }),
  /**
   * It goes no further without a person. `approval`: of a phase's result. `consent`: to a task that needs --approve.
   * `attention` and `failed`: something went wrong.
   */
  z.object({
    type: z.literal("workflow-gate"),
    workflow,
    phase,
    gate: z.string(),
    kind: z.enum(["approval", "consent", "attention", "failed"]),
    summary: z.string(),
    run: z.string().optional(),
    /** The commit that an approval is for. */
    head: z.string().optional(),
    artifact: z.string().optional(),
    /** How many questions it has open. */
    questions: z.int().optional(),
    /** The first task that it is about. */
    task,
    /** What the person is shown: see `Shown`. */
    blob: z.string(),
  }),
  /** `withdrawn`: what it showed has changed. */
  z.object({
    type: z.literal("workflow-decision"),
    workflow,
    gate: z.string(),
    decision: z.enum(["approve", "reject", "answer", "retry", "skip", "withdrawn"]),
    by: z.string().optional(),
  }),
  z.object({
    type: z.literal("workflow-assigned"),
    workflow,
    name: z.string(),
    phase: phase.optional(),
    task,
    by: z.string().optional(),
  }),
  /** Of a task, or else of its phase. `blob` is a hosted bot's reply. */
  z.object({
    type: z.literal("workflow-passed"),
    workflow,
    phase,
    task,
    run: z.string().optional(),
    blob: z.string().optional(),
    url: z.string().optional(),
  }),
  z.object({ type: z.literal("workflow-skipped"), workflow, phase, task: z.string() }),
  z.object({ type: z.literal("workflow-cancelled"), workflow, by: z.string().optional() }),
]);

/** The blob of a gate. Its text is masked. */
export const shownSchema = z.object({
  /** The artifact, a hosted bot's reply, or else the diff. */
  text: z.string().optional(),
  /** Where a person can open it. */
  path: z.string().optional(),
  questions: z.array(z.string()).default([]),
  /** A checker's findings above low, and whatever else an approval takes as it is. */
  cautions: z.array(z.string()).default([]),
  troubles: z.array(troubleSchema).default([]),
});

type Said = z.infer<typeof entrySchema>;
type Of<T extends Said["type"]> = Extract<Said, { type: T }> & Pick<Row, "seq" | "at">;

export type WorkflowEntry = Said & Entry;
export type Shown = z.infer<typeof shownSchema>;
export type Trouble = z.infer<typeof troubleSchema>;
export type Attempt = Of<"workflow-attempt">;
export type Gate = Of<"workflow-gate"> & { decided?: Of<"workflow-decision"> };

export interface Workflow extends Of<"workflow-started"> {
  /** Each oldest first. */
  attempts: Attempt[];
  gates: Gate[];
  assignments: Of<"workflow-assigned">[];
  passed: Of<"workflow-passed">[];
  skipped: Of<"workflow-skipped">[];
  cancelled?: Of<"workflow-cancelled">;
  /** Its latest row. */
  last: Pick<Row, "seq" | "at">;
}

/** Oldest first. */
export function workflowsIn(rows: Row[]): Workflow[] {
  const all = new Map<string, Workflow>();
  for (const { seq, at, ...fields } of rows.filter(({ type }) => type.startsWith("workflow-"))) {
    const said = entrySchema.safeParse(fields).data;
    if (!said) continue;
    const row = { ...said, seq, at };
    if (row.type === "workflow-started")
      all.set(row.workflow, { ...row, attempts: [], gates: [], assignments: [], passed: [], skipped: [], last: row });
    const flow = all.get(row.workflow);
    if (!flow) continue;
    flow.last = { seq, at };
    if (row.type === "workflow-attempt") flow.attempts.push(row);
    else if (row.type === "workflow-gate") flow.gates.push(row);
    else if (row.type === "workflow-assigned") flow.assignments.push(row);
    else if (row.type === "workflow-passed") flow.passed.push(row);
    else if (row.type === "workflow-skipped") flow.skipped.push(row);
    else if (row.type === "workflow-cancelled") flow.cancelled ??= row;
    else if (row.type === "workflow-decision") {
      const gate = flow.gates.find((each) => each.gate === row.gate);
      if (gate) gate.decided ??= row;
    }
  }
  return [...all.values()];
}

export function workflowIn(all: Workflow[], id: string): Workflow {
  const flow = all.find((each) => each.workflow === id.trim().toLowerCase());
  if (flow) return flow;
  throw refuse(`there is no workflow ${id}`, [], "See `foreman workflow list`.");
}

export const hasPassed = ({ passed }: Workflow, name: string, id?: string): boolean =>
  passed.some((row) => row.phase === name && row.task === id);

export const isSkipped = ({ skipped }: Workflow, name: string, id: string): boolean =>
  skipped.some((row) => row.phase === name && row.task === id);

/** Undefined once all have passed. */
export const phaseOf = (flow: Workflow): string | undefined => flow.phases.find((name) => !hasPassed(flow, name));

export function openGate({ gates, cancelled }: Workflow): Gate | undefined {
  const gate = gates.at(-1);
  return cancelled || gate?.decided ? undefined : gate;
}

/** Whether it needs a process to carry it on. */
export const isMoving = (flow: Workflow): boolean => !flow.cancelled && !openGate(flow) && phaseOf(flow) !== undefined;

export interface Standing {
  status: "running" | "waiting" | "done" | "failed";
  /** The last one, once it is done. */
  phase: string;
  /** Why it has failed. `interrupted`: nothing is carrying it on, and `workflow retry` does. */
  cause?: "cancelled" | "interrupted" | "phase";
}

/** `isHeld`: whether a process has its lock. */
export function standingOf(flow: Workflow, isHeld: boolean): Standing {
  const current = phaseOf(flow);
  if (current === undefined) return { status: "done", phase: flow.phases.at(-1) ?? "" };
  const gate = openGate(flow);
  if (flow.cancelled) return { status: "failed", phase: current, cause: "cancelled" };
  if (gate)
    return gate.kind === "failed"
      ? { status: "failed", phase: current, cause: "phase" }
      : { status: "waiting", phase: current };
  return isHeld ? { status: "running", phase: current } : { status: "failed", phase: current, cause: "interrupted" };
}

/** The commands that answer a gate, the likeliest first. Each is bound to this gate, and does nothing at a later one. */
export function answersTo({ workflow: id, gate, kind, questions, task: stuck }: Gate, foreman = "foreman"): string[] {
  const command = (verb: string, more = "") => `${foreman} workflow ${verb} ${id}${more} --gate ${gate}`;
  if (kind === "approval")
    return [...(questions ? [command("answer", " ANSWERS")] : []), command("approve"), command("reject", " NOTE")];
  const others =
    kind === "consent"
      ? [command("approve")]
      : [command("retry"), command("answer", " NOTE"), `${foreman} workflow assign ${id} BOT`];
  return [...others, ...(stuck ? [command("skip", ` ${stuck}`)] : []), `${foreman} workflow cancel ${id}`];
}
