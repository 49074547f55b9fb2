// The plan, the spec and the runs. Unlike the commands, these neither settle an open effect nor finish a drafted change.
import * as z from "zod";
import { refuse } from "../errors.ts";
import { runDir, withLiveness } from "../folds/run-files.ts";
import { type Run, lastStep, runIn, runsIn } from "../folds/runs.ts";
import { RUN_ROWS, SPEC_ROWS, anyOf } from "../ledger/kinds.ts";
import { Ledger } from "../ledger/ledger.ts";
import type { Thread } from "../model/observation.ts";
import { iso } from "../model/time.ts";
import { isMarked, runMarker } from "../runs/messages.ts";
import { detailOf, rowOf } from "../runs/view.ts";
import { basisOf } from "../shift/basis.ts";
import { readTranscript, shelfIn } from "../sources/runs/transcript.ts";
import { describeFault, knownIn } from "../spec/attest.ts";
import { RESTORE, SPEC_FILE, readSpec } from "../spec/file.ts";
import { listOf } from "../spec/list.ts";
import { review } from "../sync/review.ts";
import { viewOf } from "../sync/view.ts";
import type { Desk } from "./desk.ts";
import { tool } from "./tool.ts";

async function recorded(desk: Desk) {
  const workspace = await desk.workspace();
  const rows = await new Ledger(workspace.dataDir).rows(anyOf(SPEC_ROWS, RUN_ROWS));
  return { workspace, rows, fixture: workspace.simulated !== undefined };
}

async function recordedRuns(desk: Desk) {
  const { rows, ...rest } = await recorded(desk);
  const runs = runsIn(rows.filter(({ at }) => Date.parse(at) <= (desk.now ?? Infinity)));
  if (desk.now !== undefined) return { ...rest, runs };
  const unheld = runs.filter((run) => withLiveness(rest.workspace.dataDir, run).isLost);
  if (unheld.length === 0) return { ...rest, runs };
  // A run whose supervisor ended in good order has a new row by now.
  const lastRows = new Set(unheld.map((run) => lastStep(run)?.seq));
  const again = runsIn((await recorded(desk)).rows);
  return { ...rest, runs: again.map((run) => (lastRows.has(lastStep(run)?.seq) ? { ...run, isLost: true } : run)) };
}

/** What was said in a local run, without its tool calls. */
function saidIn(run: Run, dataDir: string, cutoff = Infinity) {
  const { entries, problem } = readTranscript(shelfIn(dataDir), runDir(dataDir, run.run), cutoff);
  const speakers = { person: "you", bot: run.name, product: "foreman" };
  const evidence = entries
    .filter(({ kind, text }) => kind !== "tool" && text !== "")
    .map(({ id, at, by, text, path, line }) => ({
      entry: id,
      at: iso(at),
      speaker: speakers[by],
      quote: text,
      path,
      line,
    }));
  return { evidence: problem ? null : evidence, problem };
}

/** Why the chat cannot show what came of the run. */
function gapIn(thread: Thread | undefined, run: Run): string | undefined {
  if (!thread) return `No source has the chat of ${run.name}.`;
  if (thread.problem) return thread.problem;
  const reaches = thread.events.some(
    (event) => (event.at ?? 0) >= Date.parse(run.at) || isMarked(event, runMarker(run.run)),
  );
  return reaches ? undefined : `The chat of ${run.name}, as last read, ends before this run began.`;
}

export const getPlan = tool({
  name: "get_plan",
  title: "The sync plan",
  description:
    "What it takes to make the hosted account equal to the crew files, with warnings. " +
    "It changes nothing: a person applies a plan, with `foreman sync apply`.",
  input: { prune: z.boolean().default(false).describe("Also plan to delete what no crew declares any more.") },
  lists: ["changes", "warnings", "findings", "routines", "adoptions", "orphans"],
  readsAccount: true,
  async read(desk, { prune }) {
    const session = await desk.session();
    const view = await viewOf(session, await review(session, { prune, rebind: false }), desk.now ?? Date.now());
    return { ...view, fingerprints: undefined, accountReadAt: iso(session.readAt) };
  },
});

export const listSpecs = tool({
  name: "list_specs",
  title: "The spec",
  description: "The entries of spec.json as they stand now: what done means, and which are open, blocked or passed.",
  input: {},
  lists: ["entries"],
  readsAccount: false,
  async read(desk) {
    const { workspace, rows, fixture } = await recorded(desk);
    const known = knownIn(rows);
    const { entries, faults } = readSpec(workspace, known);
    if (faults.length > 0) throw refuse(`${SPEC_FILE} is not as it was pinned`, faults.map(describeFault), RESTORE);
    return { fixture, entries: listOf(entries, known) };
  },
});

export const listRuns = tool({
  name: "list_runs",
  title: "The runs",
  description: "The tasks that were dispatched, newest first, each with its state and latest verdict in the ledger.",
  input: {},
  lists: ["runs"],
  readsAccount: false,
  async read(desk) {
    const { runs, fixture } = await recordedRuns(desk);
    return { fixture, runs: runs.map(rowOf).toReversed() };
  },
});

export const getRun = tool({
  name: "get_run",
  title: "A run's log",
  description:
    "One run: its task, what the worker said after it, and the checkers' verdicts. " +
    'Only the verdict "approve" means done; "Partial" means that the check could not run.',
  input: { run: z.string().trim().min(1).max(200).describe("The run's id, from list_runs.") },
  lists: ["evidence", "verdicts"],
  readsAccount: true,
  async read(desk, input) {
    const { workspace, runs, fixture } = await recordedRuns(desk);
    const run = runIn(runs, input.run);
    const { dataDir } = workspace;
    if (run.local) return { fixture, ...detailOf(run, dataDir, []), ...saidIn(run, dataDir, desk.now) };
    const inputs = await desk.inputs();
    const { sources, fixture: isSimulated } = basisOf(inputs);
    const thread = inputs.observation.threads.get(run.id);
    const gap = gapIn(thread, run);
    const detail = detailOf(run, dataDir, gap ? undefined : thread?.events);
    return {
      fixture: fixture || isSimulated,
      sources,
      ...detail,
      problem: detail.evidence === null ? gap : undefined,
      chatReadAt: iso(thread?.readAt ?? null),
      asOf: thread?.asOf === undefined ? undefined : iso(thread.asOf),
    };
  },
});
