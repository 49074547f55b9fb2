import type { RunState } from "../model/records.ts";
import type { Answered } from "../runs/review.ts";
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
  };
  return paints[state]?.(state) ?? state;
}

const moment = (time: string | null) => (time ? `${time.slice(0, 19)}Z` : "time unknown");

export function answerLines({ findings = [], evidence }: Partial<Answered>, pen: Pen): string[] {
  const words = findings.map(({ severity, file, line, summary, evidence: seen }) => {
    const place = file && [file, line].filter(Boolean).join(":");
    return oneLine([severity, place, summary, seen && `Seen: ${seen}`].filter(Boolean).join(" · "), 1000);
  });
  return [...bullets(words, pen), ...(evidence ? [`  ${pen.style.dim(`${evidence.path}:${evidence.line}`)}`] : [])];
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

export function runBlocks(
  { run, name, spec, state, reason, startedAt, task, approved, evidence, verdicts }: RunDetail,
  pen: Pen,
): string[][] {
  const { style } = pen;
  const quote = (text: string) =>
    text.split("\n").flatMap((line) => hang(style.dim("  │ "), line, Math.min(pen.columns, 120)));
  const said = evidence?.flatMap(({ quote: text, speaker, at, path, line }) => [
    ...quote(text),
    `  ${style.dim(`${speaker}, ${moment(at)} · ${path}:${line}`)}`,
  ]);
  return [
    prose(
      [
        style.bold(run),
        name,
        stateWords(state, pen),
        spec === null ? "no spec entry" : `spec entry ${spec}`,
        moment(startedAt),
      ].join(" · ") + (reason && verdicts.length === 0 ? `\n${reason}` : ""),
      pen,
    ),
    titled("Task", quote(task), pen),
    titled("Let through by --approve", bullets(approved, pen), pen),
    titled(
      "Evidence",
      said
        ? said.length > 0
          ? said
          : ["  Nothing was said in its chat after the task."]
        : ["  Unknown: its chat could not be read."],
      pen,
    ),
    titled(
      "Verdicts",
      verdicts.flatMap((verdict) => [
        ...hang(
          "  ",
          `${stateWords(verdict.verdict, pen)} · ${verdict.checker}, ${moment(verdict.at)} · ${verdict.summary}`,
          pen.columns,
        ),
        ...answerLines(verdict, pen),
      ]),
      pen,
    ),
  ];
}
