import { createInterface } from "node:readline/promises";
import { refuse } from "../errors.ts";
import { type ApplyOptions, apply } from "../sync/apply.ts";
import { readPlan } from "../sync/saved-plan.ts";
import { penOf } from "../terminal/parts.ts";
import { changeInWords, renderApplied, renderPlan, statusInWords } from "../terminal/plan.ts";
import { terminalOf } from "../terminal/style.ts";
import { plain, plainDeep } from "../text/plain.ts";
import { type Flags, print } from "./context.ts";
import { sessionOf } from "./session.ts";

interface ApplyFlags extends Flags {
  prune?: boolean;
  rebind?: boolean;
  retryUncertain?: boolean;
  approve?: boolean;
  allowDirty?: boolean;
  allowMassDelete?: boolean;
}

async function askAtTerminal(): Promise<boolean> {
  if (!process.stdin.isTTY || !process.stderr.isTTY) {
    throw refuse(
      "apply needs a person's approval, and there is no terminal to ask at",
      [],
      "Review the plan, then pass --approve.",
    );
  }
  const lines = createInterface({ input: process.stdin, output: process.stderr });
  const closed = new Promise<string>((resolve) => lines.once("close", () => resolve("")));
  const answer = await Promise.race([
    lines.question('Apply this plan? Only "yes" goes ahead: ').catch(() => ""),
    closed,
  ]);
  lines.close();
  return answer.trim().toLowerCase() === "yes";
}

export async function run(flags: ApplyFlags, file: string | undefined): Promise<number> {
  const { retryUncertain, allowDirty = false, allowMassDelete = false } = flags;
  const saved = file === undefined ? undefined : readPlan(file);
  const { prune = false, rebind = false } = saved ?? flags;
  const added = (["prune", "rebind"] as const).filter((flag) => saved && flags[flag] && !saved[flag]);
  if (added.length > 0)
    throw refuse(
      "a saved plan is applied as it was reviewed",
      added.map((flag) => `It was made without --${flag}.`),
      "Make a new plan with that flag.",
    );

  // Standard output holds only the result when it is JSON, or is not being watched.
  const asks = !flags.approve;
  const shownOn =
    flags.json || (asks && !process.stdout.isTTY && process.stderr.isTTY) ? process.stderr : process.stdout;
  const pen = penOf(terminalOf(process.stderr));
  let total = 0;
  const options: ApplyOptions = {
    saved,
    prune,
    rebind,
    retryUncertain,
    allowDirty,
    allowMassDelete,
    ask: asks ? askAtTerminal : undefined,
    onWait: () => process.stderr.write("Waiting for a gbot that an earlier apply started …\n"),
    show(view) {
      total = view.changes.length;
      if (asks || !flags.json) shownOn.write(`${renderPlan(view, penOf(terminalOf(shownOn)))}\n`);
    },
    progress(change, index, result) {
      process.stderr.write(
        result
          ? `${statusInWords(result, pen)}\n${index + 1 === total ? "\n" : ""}`
          : `[${index + 1}/${total}] ${changeInWords({ ...change, name: plain(change.name) })} … `,
      );
    },
  };
  const applied = plainDeep(await apply(await sessionOf(flags), options));
  print(flags, applied, () => renderApplied(applied, penOf(terminalOf(process.stdout))));
  return applied.ok ? 0 : 1;
}
