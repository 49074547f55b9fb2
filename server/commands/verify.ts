import { ForemanError } from "../errors.ts";
import { SECOND } from "../model/time.ts";
import type { Verified } from "../runs/verdict.ts";
import { verifyClaim, verifyRun } from "../runs/verify.ts";
import { readList } from "../spec/store.ts";
import { type Pen, prose } from "../terminal/parts.ts";
import { progressLine } from "../terminal/progress.ts";
import { BINDS, answerLines, stateWords } from "../terminal/runs.ts";
import { type Flags, monitorOptionsOf, requireWorkspace } from "./context.ts";
import { sessionOf } from "./session.ts";
import { invocationOf, tell } from "./tell.ts";

interface VerifyFlags extends Flags {
  claim?: string;
  checker?: string;
  wait?: string;
  approve?: boolean;
}

const MAX_WAIT = 24 * 60 * 60;

function waitOf({ wait = "300" }: VerifyFlags): number {
  if (/^\d+(?:\.\d+)?$/.test(wait) && Number(wait) <= MAX_WAIT) return Number(wait) * SECOND;
  throw new ForemanError(`--wait cannot be "${wait}"`, `Give a number of seconds, at most ${MAX_WAIT}.`);
}

function verdictLines(verified: Verified, pen: Pen): string[] {
  const { verdict, run: id, checker, late, summary } = verified;
  const heading = `${pen.style.bold(stateWords(verdict, pen))} · ${id} · ${checker}`;
  return [
    ...prose(`${heading}${late ? ", answering an earlier request" : ""}\n${summary}`, pen),
    ...answerLines(verified, pen),
  ];
}

function nextStep({ verdict, run: id, spec }: Verified, foreman: string): string[] {
  if (verdict === "Partial")
    return [`Partial passes nothing. \`${foreman} verify ${id}\` looks for a late answer, then asks again.`];
  return verdict === "approve" && spec !== null ? [`Next: ${foreman} spec pass ${spec}`] : [];
}

export async function run(flags: VerifyFlags, id: string | undefined): Promise<number> {
  const { claim, checker, approve = false } = flags;
  if ((id === undefined) === (claim === undefined))
    throw new ForemanError("verify needs either a run or --claim BOT", "See `foreman run list`.");
  const progress = progressLine(process.stderr);
  const options = {
    checker,
    approve,
    waitMs: waitOf(flags),
    now: monitorOptionsOf(flags).now,
    progress: progress.show,
  };
  const list = await readList(await requireWorkspace(flags));
  const session = await sessionOf(flags);
  const result = await (
    id === undefined ? verifyClaim(session, claim ?? "", options) : verifyRun(session, id, list, options)
  ).finally(progress.clear);

  return tell(
    flags,
    { ...result, binds: BINDS },
    (shown, pen) => [verdictLines(shown, pen), [pen.style.dim(BINDS), ...nextStep(shown, invocationOf(flags))]],
    result.verdict === "approve" ? 0 : 1,
  );
}
