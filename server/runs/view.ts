// A run as `run list` and `run show` give it.
import { getBlob } from "../ledger/blobs.ts";
import type { Event } from "../model/event.ts";
import type { RunSummary, Verdict } from "../model/records.ts";
import type { Evidence } from "../model/shift.ts";
import { iso } from "../model/time.ts";
import { clip } from "../text/plain.ts";
import { evidenceFor } from "./evidence.ts";
import { type Run, summaryOf } from "./fold.ts";
import type { Report } from "./verdict.ts";

const MAX_QUOTE = 2000;

export interface RunRow extends RunSummary {
  name: string;
  /** The latest. */
  verdict: Verdict | null;
}

export interface RunDetail extends RunRow {
  /** What a person's --approve let through. */
  approved: string[];
  /** Null when the worker's chat could not be read. */
  evidence: Evidence[] | null;
  verdicts: ({ at: string; verdict: Verdict; checker: string; summary: string } & Partial<Omit<Report, "summary">>)[];
}

export const rowOf = (run: Run): RunRow => ({
  ...summaryOf(run),
  name: run.name,
  verdict: run.verdicts.at(-1)?.verdict ?? null,
});

export function detailOf(run: Run, dataDir: string, chat: Event[] | undefined): RunDetail {
  const quoted = ({ id, at, by, text, path, line }: Event): Evidence => ({
    entry: id,
    at: iso(at),
    speaker: by === "person" ? "you" : run.name,
    quote: clip(text, MAX_QUOTE),
    path,
    line,
  });
  const shown = run.effect === undefined ? [] : chat && evidenceFor(run, chat);
  return {
    ...rowOf(run),
    task: String(getBlob(dataDir, run.blob)),
    approved: [run, ...run.requests].flatMap(({ approved = [] }) => approved),
    evidence: shown?.map(quoted) ?? null,
    verdicts: run.verdicts.map(({ at, verdict, checker, summary, blob }) => ({
      ...(blob && (getBlob(dataDir, blob) as Report)),
      at,
      verdict,
      checker,
      summary,
    })),
  };
}
