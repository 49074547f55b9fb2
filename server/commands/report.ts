import { ForemanError } from "../errors.ts";
import { eyesOf } from "../model/observation.ts";
import { STATES, rankOf } from "../model/state.ts";
import { judgeOnce } from "../monitor/settled.ts";
import { judge } from "../shift/judge.ts";
import { nothingToShow } from "../sources/nothing.ts";
import { type LookFlags, monitorOf, rendererOf, saveSnapshots } from "./look.ts";

function rankToFailOn(text: string | undefined): number {
  if (text === undefined) return -1;
  const state = STATES.find((name) => name === text.trim().toLowerCase());
  if (!state) throw new ForemanError(`--fail-on cannot be "${text}"`, `Give one of: ${STATES.join(", ")}.`);
  return rankOf(state);
}

async function lineRenderer({ json, markdown }: LookFlags) {
  if (json || markdown) throw new ForemanError("--line is a format of its own", "Leave out --json and --markdown.");
  return (await import("../terminal/line.ts")).renderLine;
}

export async function run(flags: LookFlags & { failOn?: string; line?: boolean }): Promise<number> {
  const failOn = rankToFailOn(flags.failOn);
  const render = await (flags.line ? lineRenderer(flags) : rendererOf(flags, 2));
  const monitor = await monitorOf(flags);
  await monitor.refresh();
  // A snapshot draws every session's events, so it needs them all.
  const inputs = flags.html === undefined && flags.png === undefined ? undefined : monitor.inputs();
  const shift = inputs ? judge(inputs) : judgeOnce(monitor);
  if (shift.cards.length > 0 || flags.json || flags.line) process.stdout.write(render(shift));
  if (shift.cards.length === 0) throw nothingToShow(shift.sources);
  for (const file of inputs ? await saveSnapshots(flags, inputs) : []) process.stderr.write(`Wrote ${file}\n`);
  // Of a card that is judged as of an earlier moment, the present is unknown.
  const ranks = shift.cards.map(({ state, asOf }) => Math.min(rankOf(state), asOf ? rankOf("unknown") : Infinity));
  // So is that of an account that could not be read, whatever the local sessions show.
  if (eyesOf(shift.sources).every(({ status }) => status === "failed")) throw nothingToShow(shift.sources);
  return ranks.some((rank) => rank <= failOn) ? 1 : 0;
}
