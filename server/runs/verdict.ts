// A verdict, as it enters the ledger. Whatever keeps a check from running gives Partial, which passes nothing.
import { refuse } from "../errors.ts";
import type { Run, RunEntry } from "../folds/runs.ts";
import { putBlob } from "../ledger/blobs.ts";
import type { Ledger } from "../ledger/ledger.ts";
import type { Event } from "../model/event.ts";
import type { Verdict } from "../model/records.ts";
import { iso } from "../model/time.ts";
import type { SpecView } from "../spec/list.ts";
import { oneLine, plain, plainDeep } from "../text/plain.ts";
import type { Answer } from "./answer.ts";

export const MAX_REWORKS = 3;

/** A checker's whole answer, masked, and where it stands in the transcript. */
export interface Report extends Pick<Answer, "summary"> {
  findings: NonNullable<Answer["findings"]>;
  evidence: { entry: string; path: string; line: number };
}

export interface Verified extends Partial<Omit<Report, "summary">> {
  run: string;
  verdict: Verdict;
  summary: string;
  /** Why the verdict is Partial. */
  reason?: string;
  checker: string;
  spec: number | null;
  /** It answers an earlier request, and nothing was sent. */
  late: boolean;
  /** How often a local run has gone back to its worker. */
  reworks?: number;
}

interface Subject {
  run: string;
  spec?: number;
  checker: string;
  /** The token of the request, if one was made. */
  review?: string;
  late?: boolean;
  now?: number;
}

/** An answer and where it stands, or the reason that there is none. */
export type Result = { answer: Answer; event: Pick<Event, "id" | "path" | "line"> } | string;

export function specOf({ run, spec, pin }: Run, list: SpecView[]): SpecView | undefined {
  const entry = list.find(({ id }) => id === spec);
  if (spec === undefined || entry?.pin === pin) return entry;
  throw refuse(`spec entry ${spec} is not what ${run} was given`, [], "Put spec.json back with git.");
}

function judge(result: Result): { verdict: Verdict; words: string; report?: Report } {
  if (typeof result === "string") return { verdict: "Partial", words: plain(result) };
  const { verdict, summary, findings } = result.answer;
  const { id: entry, path, line } = result.event;
  const report = plainDeep({ summary, findings: findings ?? [], evidence: { entry, path, line } });
  return { verdict: verdict === "partial" ? "Partial" : verdict, words: report.summary || "(no summary)", report };
}

/** `before` enters the ledger in the same append. */
export async function record(
  ledger: Ledger,
  { run, spec, checker, review, late = false, now }: Subject,
  result: Result,
  before: RunEntry[] = [],
): Promise<Verified> {
  const { verdict, words, report } = judge(result);
  const summary = oneLine(words, 500);
  const blob = report && putBlob(ledger.dataDir, report);
  const asOf = now === undefined ? undefined : iso(now);
  await ledger.append(...before, { type: "verdict", run, verdict, summary, checker, review, blob, asOf });
  const reason = verdict === "Partial" ? summary : undefined;
  return { ...report, run, verdict, summary, reason, checker, spec: spec ?? null, late };
}
