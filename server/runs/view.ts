// A run as `run list` and `run show` give it.
import { runDir } from "../folds/run-files.ts";
import { logReader } from "../folds/run-log.ts";
import { type LocalRun, type Place, type Run, isCleaned, summaryOf } from "../folds/runs.ts";
import { getBlob } from "../ledger/blobs.ts";
import type { Event } from "../model/event.ts";
import type { RunSummary, Verdict } from "../model/records.ts";
import type { Evidence } from "../model/shift.ts";
import { iso } from "../model/time.ts";
import { clip } from "../text/plain.ts";
import { evidenceFor } from "./evidence.ts";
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
  /** Set for a local run. `head` is the commit that holds its work, and `files` where its evidence lies. */
  local?: Pick<Place, "agent" | "model" | "repo" | "into" | "base" | "branch" | "worktree"> & {
    head?: string;
    files: string;
    cleaned: boolean;
  };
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

const LAST_SAID = 5;

/** Its evidence is the end of its transcript. */
export async function localDetailOf(run: LocalRun, dataDir: string): Promise<RunDetail> {
  const { agent, model, repo, into, base, branch, worktree } = run.local;
  const files = runDir(dataDir, run.run);
  const said = (await logReader(files)()).filter(
    ({ kind, by }) => by === "bot" && (kind === "text" || kind === "error"),
  );
  const head = run.steps.findLast((step) => step.head)?.head;
  return {
    ...detailOf(run, dataDir, undefined),
    local: { agent, model, repo, into, base, head, branch, worktree, files, cleaned: isCleaned(run) },
    evidence: said.slice(-LAST_SAID).map(({ id, at, text, path, line }) => ({
      entry: id,
      at,
      speaker: run.name,
      quote: clip(text, MAX_QUOTE),
      path,
      line,
    })),
  };
}
