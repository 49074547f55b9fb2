import { ForemanError } from "../errors.ts";
import { runIn, runsIn } from "../folds/runs.ts";
import { RUN_ROWS } from "../ledger/kinds.ts";
import { Ledger } from "../ledger/ledger.ts";
import type { VerifyOptions } from "../runs/review.ts";
import { MAX_REWORKS, type Verified } from "../runs/verdict.ts";
import { verifyClaim, verifyRun } from "../runs/verify.ts";
import { readList } from "../spec/store.ts";
import { type Pen, prose } from "../terminal/parts.ts";
import { progressLine } from "../terminal/progress.ts";
import { BINDS, answerLines, nextLines, stateWords } from "../terminal/runs.ts";
import { requireWorkspace } from "./context.ts";
import { sessionOf } from "./session.ts";
import { shopOf } from "./shop.ts";
import { invocationOf, tell } from "./tell.ts";
import { type CheckFlags, verifyOptionsOf } from "./verify-options.ts";

interface VerifyFlags extends CheckFlags {
  claim?: string;
  rework?: boolean;
}

function verdictLines(verified: Verified, pen: Pen): string[] {
  const { verdict, run: id, checker, late, summary } = verified;
  const heading = `${pen.style.bold(stateWords(verdict, pen))} · ${id} · ${checker}`;
  return [
    ...prose(`${heading}${late ? ", answering an earlier request" : ""}\n${summary}`, pen),
    ...answerLines(verified, pen),
  ];
}

function nextStep({ verdict, run: id, spec, reworks }: Verified, foreman: string): string[] {
  const pass = verdict === "approve" && spec !== null ? [`Next: ${foreman} spec pass ${spec}`] : [];
  if (reworks === undefined)
    return [
      verdict === "Partial"
        ? `Partial passes nothing. \`${foreman} verify ${id}\` looks for a late answer, then asks again.`
        : [],
      pass,
    ].flat();
  if (verdict === "needs-attention" && reworks >= MAX_REWORKS)
    return [`It has had its ${MAX_REWORKS} rounds of rework. Say what to do: ${foreman} run resume ${id} MESSAGE`];
  return [...pass, ...nextLines(id, verdict, foreman)];
}

async function verify(flags: VerifyFlags, id: string | undefined, options: VerifyOptions): Promise<Verified> {
  const workspace = await requireWorkspace(flags);
  const list = await readList(workspace);
  const ledger = new Ledger(workspace.dataDir);
  const found = id === undefined ? undefined : runIn(runsIn(await ledger.rows(RUN_ROWS)), id);
  if (found?.local) {
    const { verifyLocal } = await import("../workers/check.ts");
    return verifyLocal(await shopOf(flags), found.run, { ...options, list, rework: flags.rework });
  }
  if (flags.rework)
    throw new ForemanError(
      "--rework is for local runs: foreman cannot tell when a hosted bot is through",
      "Dispatch the findings as a new task.",
    );
  if (!found) return verifyClaim(await sessionOf(flags), flags.claim ?? "", options);
  return verifyRun({ ledger, open: () => sessionOf(flags) }, found, list, options);
}

export async function run(flags: VerifyFlags, id: string | undefined): Promise<number> {
  if ((id === undefined) === (flags.claim === undefined))
    throw new ForemanError("verify needs either a run or --claim BOT", "See `foreman run list`.");
  const progress = progressLine(process.stderr);
  const result = await verify(flags, id, { ...verifyOptionsOf(flags), progress: progress.show }).finally(
    progress.clear,
  );

  return tell(
    flags,
    { ...result, binds: BINDS },
    (shown, pen) => [
      verdictLines(shown, pen),
      [...(shown.reworks === undefined ? [pen.style.dim(BINDS)] : []), ...nextStep(shown, invocationOf(flags))],
    ],
    result.verdict === "approve" ? 0 : 1,
  );
}
