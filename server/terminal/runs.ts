import type { RunState } from "../model/records.ts";
import { findingWords } from "../runs/messages.ts";
import type { Report } from "../runs/verdict.ts";
import type { RunDetail, RunRow } from "../runs/view.ts";
import { oneLine } from "../text/plain.ts";
import { type Pen, bullets, prose, titled } from "./parts.ts";
import { table } from "./table.ts";
import { hang } from "./wrap.ts";

export const BINDS = "A verdict binds foreman's records. It cannot restrain a hosted bot.";

export function stateWords(state: RunState, { style }: Pen): string {
  const paints: Partial<Record<RunState, (text: string) => string>> = {
    approve: style.added,
    "needs-attention": style.error,
    failed: style.error,
    Partial: style.warn,
    uncertain: style.warn,
    waiting: style.warn,
    stopped: style.error,
    lost: style.error,
    merged: style.added,
  };
  return paints[state]?.(state) ?? state;
}

export const moment = (time: string | null) => (time ? `${time.slice(0, 19)}Z` : "time unknown");

export function answerLines({ findings = [], evidence }: Partial<Report>, pen: Pen): string[] {
  return [
    ...bullets(findings.map(findingWords), pen),
    ...(evidence ? [`  ${pen.style.dim(`${evidence.path}:${evidence.line}`)}`] : []),
  ];
}

export function runTable(runs: RunRow[], pen: Pen): string[] {
  if (runs.length === 0) return ["There are no runs. Start one with `foreman dispatch`."];
  const rows = runs.map(({ run, startedAt, name, spec, state, task }) => [
    run,
    moment(startedAt),
    name,
    String(spec ?? "none"),
    stateWords(state, pen),
    oneLine(task, 80),
  ]);
  return [table([["Run", "Started", "Bot", "Spec", "State", "Task"].map(pen.style.bold), ...rows], pen.columns)];
}

export const quote = (text: string, { style, columns }: Pen) =>
  text.split("\n").flatMap((line) => hang(style.dim("  │ "), line, Math.min(columns, 120)));

function evidenceLines({ evidence }: RunDetail, pen: Pen): string[] {
  if (!evidence) return ["  Unknown: its chat could not be read."];
  if (evidence.length === 0) return ["  Nothing was said after the task."];
  return evidence.flatMap(({ quote: text, speaker, at, path, line }) => [
    ...quote(text, pen),
    `  ${pen.style.dim(`${speaker}, ${moment(at)} · ${path}:${line}`)}`,
  ]);
}

function verdictLines({ verdicts }: RunDetail, pen: Pen): string[] {
  return verdicts.flatMap(({ verdict, checker, at, summary, ...report }) => [
    ...hang("  ", `${stateWords(verdict, pen)} · ${checker}, ${moment(at)} · ${summary}`, pen.columns),
    ...answerLines(report, pen),
  ]);
}

function placeLines({ local }: RunDetail, { columns }: Pen): string[] {
  if (!local) return [];
  const { agent, model, repo, into, base, branch, worktree, files, cleaned } = local;
  const rows = [
    ["Agent", [agent, model].filter(Boolean).join(", ")],
    ["From", `${repo}, ${into ?? "no branch"} at ${base.slice(0, 12)}`],
    ["Work", cleaned ? "cleaned away" : `${branch} in ${worktree}`],
    ["Kept", files],
  ];
  return rows.flatMap(([label = "", value = ""]) =>
    hang(`  ${label.padEnd(7)}`, value, Math.max(columns, value.length + 9)),
  );
}

const NEXT: Partial<Record<RunState, string[]>> = {
  running: ["run logs RUN --follow"],
  waiting: ["run approve RUN", "run deny RUN"],
  lost: ["run resume RUN"],
  stopped: ["run resume RUN"],
  failed: ["run resume RUN"],
  finished: ["verify RUN"],
  Partial: ["verify RUN"],
  "needs-attention": ["verify RUN --rework"],
  approve: ["run merge RUN"],
  merged: ["run clean RUN"],
};

/** What a person would do next with a local run. */
export function nextLines(run: string, state: RunState, foreman: string): string[] {
  return (NEXT[state] ?? []).map(
    (command, index) => `${index === 0 ? "Next:" : "  or:"} ${foreman} ${command.replace("RUN", run)}`,
  );
}

export function runBlocks(detail: RunDetail, pen: Pen): string[][] {
  const { run, name, spec, state, reason, startedAt, task, approved, verdicts } = detail;
  const entry = spec === null ? "no spec entry" : `spec entry ${spec}`;
  const heading = [pen.style.bold(run), name, stateWords(state, pen), entry, moment(startedAt)].join(" · ");
  return [
    prose(reason && reason !== verdicts.at(-1)?.summary ? `${heading}\n${reason}` : heading, pen),
    placeLines(detail, pen),
    titled("Task", quote(task, pen), pen),
    titled("Let through by --approve", bullets(approved, pen), pen),
    titled("Evidence", evidenceLines(detail, pen), pen),
    titled("Verdicts", verdictLines(detail, pen), pen),
  ];
}
