import { oneLine } from "../text/plain.ts";
import type { WorkflowRow, WorkflowView } from "../workflows/view.ts";
import { type Pen, bullets, prose, titled } from "./parts.ts";
import { moment, quote, stateWords } from "./runs.ts";
import { table } from "./table.ts";
import { hang } from "./wrap.ts";

const MAX_LINES = 200;

interface Listing {
  workflows: WorkflowRow[];
  definitions: { name: string; file?: string; phases: string[] }[];
  problems: string[];
}

function statusWords({ status, cause }: WorkflowRow, { style }: Pen): string {
  const words =
    cause === "cancelled" || cause === "interrupted" ? cause : status === "waiting" ? "waiting on you" : status;
  return { running: String, waiting: style.warn, done: style.added, failed: style.error }[status](words);
}

export function workflowTables({ workflows, definitions, problems }: Listing, pen: Pen): string[][] {
  const rows = workflows.map((row) => [
    row.id,
    moment(row.startedAt),
    row.name,
    row.phase,
    statusWords(row, pen),
    oneLine(row.request, 80),
  ]);
  const heading = ["Workflow", "Started", "Name", "Phase", "Status", "Request"].map(pen.style.bold);
  const known = definitions.map(
    ({ name, file, phases }) => `${name} (${file ?? "comes with foreman"}): ${phases.join(", ")}`,
  );
  return [
    [rows.length > 0 ? table([heading, ...rows], pen.columns) : "No workflow has been started."],
    titled("To start with `workflow start NAME REQUEST`", bullets(known, pen), pen),
    bullets(problems, pen, "!").map(pen.style.warn),
  ];
}

function phaseLines({ phases }: WorkflowView, pen: Pen): string[] {
  const marks = { passed: pen.style.added("✓"), current: pen.style.bold("▸"), "to come": pen.style.dim("·") };
  return phases.flatMap(({ name, status, runs }) => [
    `  ${marks[status]} ${name}`,
    ...runs.flatMap(({ run, task, bot, state, reason }) => {
      const words = [run, task, bot, stateWords(state, pen), state === "waiting" && reason].filter(Boolean).join(" · ");
      return hang("      ", words, pen.columns);
    }),
  ]);
}

function gateBlocks({ gate }: WorkflowView, pen: Pen): string[][] {
  if (!gate) return [];
  const { text, path, artifact, questions, cautions } = gate;
  const lines = text?.trimEnd().split("\n") ?? [];
  const rest = lines.length > MAX_LINES ? `${lines.length - MAX_LINES} more lines in ` : "";
  const shown = [
    ...(lines.length > 0 ? quote(lines.slice(0, MAX_LINES).join("\n"), pen) : []),
    ...(path ? [`  ${pen.style.dim(rest + path)}`] : []),
  ];
  return [
    titled(artifact ?? (gate.kind === "approval" ? "The result" : "What was found"), shown, pen),
    titled(
      "Questions",
      questions.flatMap((question, index) => bullets([question], pen, `${index + 1}.`)),
      pen,
    ),
    bullets(cautions, pen, "!").map(pen.style.warn),
  ];
}

export function workflowBlocks(view: WorkflowView, pen: Pen): string[][] {
  const { id, name, phase, status, request, reason, repo, branch, pullRequest, next, mergedInto } = view;
  const where = mergedInto ? `Merged into ${mergedInto} in ${repo}.` : branch && `Its work is on ${branch} in ${repo}.`;
  const isCancelled = view.cause === "cancelled";
  const kept = `What has passed is on ${branch} in ${repo}. The rest is with its runs: see \`run show RUN\`.`;
  return [
    prose(`${[pen.style.bold(id), name, phase, statusWords(view, pen)].join(" · ")}\n${oneLine(request, 300)}`, pen),
    phaseLines(view, pen),
    ...gateBlocks(view, pen),
    reason ? prose(reason, pen) : [],
    [
      ...(where && status === "done" ? [where] : []),
      ...(branch && isCancelled ? prose(kept, pen) : []),
      ...(pullRequest ? [`Pull request: ${pullRequest}`] : []),
    ],
    next.map((command, index) => `${index === 0 ? "Next:" : "  or:"} ${command}`),
  ];
}
