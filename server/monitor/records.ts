// What the ledger and the spec add to a shift. It only reads, and a fault in either is a note and no failure.
import { join } from "node:path";
import * as z from "zod";
import { explain } from "../errors.ts";
import { acksIn } from "../folds/acks.ts";
import { type LocalRun, approvalOf, isLocalRun, runsIn, summaryOf } from "../folds/runs.ts";
import { type Workflow, workflowsIn } from "../folds/workflows.ts";
import { RUN_ROWS, SPEC_ROWS, WORKFLOW_ROWS, anyOf } from "../ledger/kinds.ts";
import { Ledger } from "../ledger/ledger.ts";
import type { Row } from "../ledger/row.ts";
import { type CheckIn, NO_RECORDS, type Records } from "../model/records.ts";
import { stampOf } from "../sources/reader.ts";
import { describeFault, knownIn } from "../spec/attest.ts";
import { SPEC_FILE, type SpecPaths, readSpec } from "../spec/file.ts";
import { plainDeep } from "../text/plain.ts";
import type { Workspace } from "../workspace/workspace.ts";

interface Recorded {
  records: Records;
  /** Null when the ledger is broken. */
  localRuns: LocalRun[] | null;
  workflows: Workflow[];
}

const checkInSchema = z.object({ name: z.string(), routine: z.string(), receivedAt: z.string() });

function checkInsIn(rows: Row[]): CheckIn[] {
  return rows
    .flatMap((row) => (row.type === "check-in" ? (checkInSchema.safeParse(row).data ?? []) : []))
    .map(({ name, routine, receivedAt }) => ({ name, routine, at: Date.parse(receivedAt) }))
    .toSorted((a, b) => a.at - b.at);
}

function specFaults(paths: SpecPaths, rows: Row[]): string[] {
  try {
    return readSpec(paths, knownIn(rows)).faults.map(
      (fault) => `${SPEC_FILE}: ${describeFault(fault)}. No spec command runs until it is put back`,
    );
  } catch (error) {
    return [explain(error).error];
  }
}

/** Nothing is taken from a broken ledger: an approval in it may be forged. */
function read(paths: SpecPaths): { rows: Row[]; faults: Records["faults"] } {
  const unusable = (why: string) => ({
    rows: [],
    faults: [
      {
        kind: "ledger" as const,
        summary: `${why}. Its runs, verdicts and check-ins are left out: see \`foreman audit --verify\``,
      },
    ],
  });
  try {
    const { rows, broken } = new Ledger(paths.dataDir).peek(
      anyOf(SPEC_ROWS, RUN_ROWS, WORKFLOW_ROWS, /^(?:ack|check-in)$/),
    );
    if (broken) return unusable(`The ledger is broken at row ${broken.row}: ${broken.reason}`);
    return { rows, faults: specFaults(paths, rows).map((summary) => ({ kind: "spec", summary })) };
  } catch (error) {
    return unusable(explain(error).error);
  }
}

function recordsOf(all: Row[], faults: Records["faults"], cutoff: number): Recorded {
  const rows = all.filter(({ at }) => Date.parse(at) <= cutoff);
  const runs = runsIn(rows);
  // A verdict given under --now counts from that moment, whenever its row was written.
  const named =
    cutoff === Infinity
      ? runs
      : runsIn(all.filter(({ type, at, asOf = at }) => type !== "verdict" || Date.parse(String(asOf)) <= cutoff));
  const records = plainDeep({
    runs: runs.map(summaryOf),
    approvals: named.flatMap((run) => approvalOf(run) ?? []).toSorted((a, b) => a.at - b.at),
    acks: acksIn(all).filter(({ at }) => at <= cutoff),
    checkIns: checkInsIn(all).filter(({ at }) => at <= cutoff),
    faults,
  });
  const localRuns = faults.some(({ kind }) => kind === "ledger") ? null : runs.filter(isLocalRun);
  return { records, localRuns, workflows: workflowsIn(rows) };
}

/** Gives the records as of a moment, or now. The files are read again only when they have changed. */
export function recordedIn({ root, dataDir }: Workspace): (cutoff?: number) => Recorded {
  if (root === undefined) return () => ({ records: NO_RECORDS, localRuns: [], workflows: [] });
  const { path, headPath } = new Ledger(dataDir);
  let held:
    | (ReturnType<typeof read> & { stamp: string; present?: Recorded; past?: Recorded & { cutoff: number } })
    | undefined;
  return (cutoff = Infinity) => {
    const stamp = [path, headPath, join(root, SPEC_FILE)].map(stampOf).join();
    if (held?.stamp !== stamp) held = { ...read({ root, dataDir }), stamp };
    const { rows, faults } = held;
    if (cutoff === Infinity) return (held.present ??= recordsOf(rows, faults, cutoff));
    if (held.past?.cutoff !== cutoff) held.past = { ...recordsOf(rows, faults, cutoff), cutoff };
    return held.past;
  };
}

export function recordsIn(workspace: Workspace): (cutoff?: number) => Records {
  const recordedAt = recordedIn(workspace);
  return (cutoff) => recordedAt(cutoff).records;
}
