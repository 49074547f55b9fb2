import { review } from "../sync/review.ts";
import { savePlan } from "../sync/saved-plan.ts";
import { viewOf } from "../sync/view.ts";
import { penOf } from "../terminal/parts.ts";
import { renderPlan } from "../terminal/plan.ts";
import { terminalOf } from "../terminal/style.ts";
import { plain } from "../text/plain.ts";
import { type Flags, monitorOptionsOf, print } from "./context.ts";
import { sessionOf } from "./session.ts";

interface PlanFlags extends Flags {
  out?: string;
  prune?: boolean;
  rebind?: boolean;
  retryUncertain?: boolean;
  exitCode?: boolean;
}

function shellWord(word: string): string {
  if (/^[\w./:=@+-]+$/.test(word)) return word;
  // cmd knows no single quotes, and no path there holds a double one.
  return process.platform === "win32" ? `"${word}"` : `'${word.replaceAll("'", "'\\''")}'`;
}

function applyCommand({ C, demo, out, prune, rebind, retryUncertain }: PlanFlags): string {
  const where = demo ? ["--demo"] : C === undefined ? [] : ["-C", C];
  const what = out === undefined ? [prune && "--prune", rebind && "--rebind"] : [out.replace(/^-/, "./-")];
  const words = ["foreman", ...where, "sync", "apply", ...what, retryUncertain && "--retry-uncertain"];
  return plain(words.flatMap((word) => (word ? shellWord(word) : [])).join(" "));
}

export async function run(flags: PlanFlags): Promise<number> {
  const { out, prune = false, rebind = false, retryUncertain } = flags;
  const session = await sessionOf(flags);
  const reviewed = await review(session, { prune, rebind, retryUncertain });
  const view = await viewOf(session, reviewed, monitorOptionsOf(flags).now ?? Date.now());
  if (out !== undefined) savePlan(out, view);

  const hasWork = view.changes.length + view.adoptions.length > 0;
  const next = hasWork ? `To apply it: ${applyCommand(flags)}\n` : "";
  print(flags, view, () => renderPlan(view, penOf(terminalOf(process.stdout))) + next);
  return flags.exitCode && view.changes.length > 0 ? 1 : 0;
}
