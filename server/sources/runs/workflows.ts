// Workflows as cards, from their rows of the ledger. Pure.
import { type Gate, type Workflow, answersTo, phaseOf, standingOf } from "../../folds/workflows.ts";
import type { Event } from "../../model/event.ts";
import type { Session } from "../../model/observation.ts";
import { oneLine, plain } from "../../text/plain.ts";
import { plural } from "../../text/plural.ts";
import type { Stint } from "./stints.ts";

interface Setting {
  ledger: string;
  readAt: number | null;
}

/** What an event says, and the row that says it. */
type Said = Pick<Event, "kind" | "text"> & Partial<Omit<Event, "at">> & { seq: number; at: string };

const WANTS = {
  approval: "needs your approval",
  consent: "needs your consent",
  attention: "needs your attention",
  failed: "failed",
};

const either = new Intl.ListFormat("en", { type: "disjunction" });
const partOf = ({ phase, task }: { phase: string; task?: string }) => `${task ? `${task} of ` : ""}phase ${phase}`;

/** The row at which it was cancelled or done. */
const endOf = (flow: Workflow) => flow.cancelled ?? (phaseOf(flow) === undefined ? flow.passed.at(-1) : undefined);

/** One that has not ended is always on the board, however long it has stood still. */
export const isShown = (flow: Workflow, from: number): boolean => {
  const end = endOf(flow);
  return !end || Date.parse(end.at) >= from;
};

/** Whether a workflow answers for how a stint ends. What a person does with its runs afterwards is their own. */
export function answeredFor(flows: Workflow[]): (stint: Stint) => boolean {
  const ends = new Map(flows.flatMap((flow) => flow.attempts.map(({ run }) => [run, endOf(flow)?.seq ?? Infinity])));
  return ({ run, opened }) => opened.seq < (ends.get(run.run) ?? 0);
}

function gateOf(gate: Gate, { cancelled }: Workflow): Said {
  const { seq, at, workflow, kind, phase, artifact, questions, summary, decided } = gate;
  const closed = decided ?? cancelled;
  const subject = artifact ? ` of ${artifact}` : "";
  const open = questions ? `, with ${plural(questions, "open question")}` : "";
  const about =
    kind === "approval" && artifact ? `${subject}${open}` : `${artifact ? ` (${artifact})` : ""}: ${summary}`;
  const answers = either.format(answersTo(gate).map((command) => `\`${command}\``));
  return {
    seq,
    at,
    kind: kind === "failed" ? "error" : "question",
    status: kind === "failed" ? "done" : !closed ? "open" : decided ? "answered" : "dismissed",
    text: `Phase ${phase} ${WANTS[kind]}${about}`,
    changedAt: closed && Date.parse(closed.at),
    advice: plain(`Read \`foreman workflow show ${workflow}\`, then ${answers}.`),
  };
}

function historyOf(flow: Workflow, isInterrupted: boolean): Said[] {
  const { workflow: id, attempts, gates, passed, cancelled, last } = flow;
  const step = ({ seq, at }: Workflow["last"], text: string, by: Event["by"] = "bot"): Said => ({
    seq,
    at,
    kind: by === "bot" ? "tool" : "text",
    by,
    text,
  });
  const loss: Said = {
    ...last,
    id: `after row ${last.seq}`,
    kind: "error",
    isLoss: true,
    text: `It was interrupted in phase ${phaseOf(flow)}, and nothing is carrying it on`,
    advice: plain(`Go on with \`foreman workflow retry ${id}\`, or let it go with \`foreman workflow cancel ${id}\`.`),
  };
  return [
    step(flow, flow.request, "person"),
    ...attempts.map((row) => step(row, `Began ${partOf(row)} as run ${row.run}`)),
    ...passed.map((row) => step(row, row === endOf(flow) ? "Passed every phase" : `Passed ${partOf(row)}`)),
    ...gates.map((gate) => gateOf(gate, flow)),
    ...gates.flatMap(({ decided: row }) =>
      row ? step(row, row.decision === "withdrawn" ? "Withdrew its gate" : `Took your decision: ${row.decision}`) : [],
    ),
    ...(cancelled ? [step(cancelled, "It was cancelled")] : []),
    ...(isInterrupted ? [loss] : []),
  ].toSorted((a, b) => a.seq - b.seq);
}

/** `isHeld`: whether a process is carrying it on. */
export function sessionOf(flow: Workflow, isHeld: boolean, { ledger, readAt }: Setting): Session {
  const id = `workflow:${plain(flow.workflow)}`;
  const { status, phase, cause } = standingOf(flow, isHeld);
  const events = historyOf(flow, cause === "interrupted").map(({ seq, at, text, by = "bot", ...more }): Event => ({
    id: `row ${seq}`,
    thread: id,
    at: Date.parse(at),
    status: "done",
    by,
    author: by === "bot" ? { id, name: "" } : undefined,
    text: plain(text),
    onLocalMachine: true,
    path: ledger,
    line: seq,
    stored: "",
    ...more,
  }));
  return {
    agent: {
      id,
      name: oneLine(plain(`${flow.name}: ${flow.request}`), 70),
      kind: "bot",
      members: [],
      profile: { title: `${flow.workflow}, ${status === "done" ? "done" : `phase ${phase}`}` },
      member: { id, name: id, agent: "workflow", runs: [] },
      workflow: { isRunning: status === "running" },
    },
    thread: { events, path: ledger, readAt },
  };
}
