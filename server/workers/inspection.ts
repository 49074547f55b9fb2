// What foreman checks for itself before any checker is asked: the diff, its bounds, and the pinned command.
import { checkLog, patchFile } from "../folds/run-files.ts";
import type { LocalRun } from "../folds/runs.ts";
import { windingDown } from "../interrupt.ts";
import { getBlob } from "../ledger/blobs.ts";
import type { Finding } from "../runs/answer.ts";
import type { Result } from "../runs/verdict.ts";
import { outOfBounds } from "../spec/bounds.ts";
import { type Contract, contractSchema } from "../spec/entry.ts";
import { plural } from "../text/plural.ts";
import { runCheck } from "./command.ts";
import type { Change } from "./diff.ts";
import { secretFilesIn, workspacesIn } from "./repository.ts";
import type { Shop } from "./shop.ts";
import { inCheckout } from "./worktree.ts";

const MAX_FINDINGS = 50;
const QUOTED_OUTPUT = 4000;

export const contractOf = ({ ledger }: Shop, { local }: LocalRun, spec: Contract | undefined): Contract => ({
  ...contractSchema.parse(spec ?? {}),
  ...(local.contract && contractSchema.parse(getBlob(ledger.dataDir, local.contract))),
});

const objection = (summary: string, findings: Finding[], path: string): Result => ({
  answer: { verdict: "needs-attention", summary, findings: findings.slice(0, MAX_FINDINGS) },
  event: { id: "check", path, line: 1 },
});

/** Undefined when the diff keeps to its bounds. */
export async function boundsFault(
  shop: Shop,
  run: LocalRun,
  change: Change,
  contract: Contract,
): Promise<Result | undefined> {
  const { repo } = run.local;
  const [workspaces, secrets] = await Promise.all([
    workspacesIn(shop, repo, change.base),
    secretFilesIn(shop, repo, change.head),
  ]);
  const faults = [
    ...outOfBounds(change.files, contract, workspaces),
    ...secrets.map((file) => ({ file, why: "is a .env file or a private key" })),
  ];
  if (faults.length === 0) return undefined;
  const files = [...new Set(faults.map(({ file }) => file))];
  return objection(
    `The diff is out of bounds in ${plural(files.length, "file")}: ${files.slice(0, 5).join(", ")}`,
    faults.map(({ file, why }) => ({ severity: "high", file, summary: `It ${why}.` })),
    patchFile(shop.ledger.dataDir, run.run),
  );
}

/** Undefined when the command passes on `commit`. `conclude` records what came of it, even on an interrupt. */
export function commandFault<T>(
  shop: Shop,
  { run, local }: LocalRun,
  { command, commit }: { command: string; commit: string },
  conclude: (fault: Result) => Promise<T>,
): Promise<T | undefined> {
  const log = checkLog(shop.ledger.dataDir, run);
  return windingDown(async (signal) => {
    const { failure, stopped, output } = await inCheckout(local, commit, (cwd) =>
      runCheck(shop, { run, command, cwd, log, signal }),
    );
    if (stopped) return conclude(`the command did not run to its end: ${stopped}`);
    if (!failure) return undefined;
    const summary = `\`${command}\` ${failure}.`;
    return conclude(
      objection(summary, [{ severity: "high", summary, evidence: output.trim().slice(-QUOTED_OUTPUT) }], log),
    );
  });
}

export const emptyFault = ({ ledger }: Shop, run: LocalRun, { files }: Change): Result | undefined =>
  files.length > 0
    ? undefined
    : objection(
        "The diff is empty.",
        [{ severity: "high", summary: "No file was changed." }],
        patchFile(ledger.dataDir, run.run),
      );
