import type { Alerter } from "../alerts/alerter.ts";
import type { Shift } from "../model/shift.ts";
import { MINUTE } from "../model/time.ts";
import { coalescing, follow } from "../monitor/follow.ts";
import { keepHeapSmall, lean } from "../monitor/lean.ts";
import { judge } from "../shift/judge.ts";
import { fullScreen } from "../terminal/screen.ts";
import { nothingToShow } from "../sources/nothing.ts";
import { type LookFlags, monitorOf, rendererOf, saveSnapshots } from "./look.ts";

/** The ages in a saved page or picture grow stale, even when nothing happens. */
const SAVE_EVERY = 5 * MINUTE;

/** What a shift says, without the times that move by themselves. */
const gistOf = ({ sources, cards, notes }: Shift) =>
  JSON.stringify([
    sources.map(({ status, error }) => [status, error]),
    cards.map(({ id, name, state, working, lastActiveAt, detections, runs }) => [
      id,
      name,
      state,
      working,
      lastActiveAt,
      detections.map((d) => d.summary),
      runs,
    ]),
    notes.map(({ summary }) => summary),
  ]);

export async function run(flags: LookFlags): Promise<number> {
  keepHeapSmall();
  const render = await rendererOf(flags);
  const monitor = await monitorOf(flags);
  if (monitor.sources.length + monitor.locals.length === 0 && !monitor.runs) throw nothingToShow([]);
  const following = follow(monitor);
  const { inputs, tidy } = lean(monitor);
  await following.ready;

  const screen = process.stdout.isTTY && !flags.json && !flags.markdown ? fullScreen(process.stdout) : undefined;
  let said: string | undefined;
  let savedAt = 0;
  const save = coalescing(async () => {
    savedAt = performance.now();
    await saveSnapshots(flags, inputs());
  });
  let troubles: string[] = [];
  let alerter: Promise<Alerter> | undefined;
  const complain = (current: string[]) => {
    const fresh = current.filter((line) => !troubles.includes(line));
    troubles = current;
    if (screen) show();
    else for (const line of fresh) process.stderr.write(`foreman: ${line}\n`);
  };
  const alert = async (shift: Shift) => {
    if (flags.now !== undefined || !(monitor.config.alerts || alerter)) return;
    alerter ??= import("../alerts/alerter.ts").then((own) => own.createAlerter(monitor.workspace.dataDir, complain));
    (await alerter)(shift, monitor.config.alerts ?? {});
  };
  const show = () => {
    const shift = judge(inputs());
    void alert(shift);
    const gist = gistOf(shift);
    const isNews = gist !== said;
    said = gist;
    // In a pipe or a log, a shift is printed only when it says something new.
    if (screen) screen.draw([...troubles, render(shift)].join("\n"));
    else if (isNews) process.stdout.write(render(shift));
    if (isNews || performance.now() - savedAt > SAVE_EVERY) save();
  };
  following.subscribe(show);
  following.subscribe(coalescing(async () => tidy()));
  if (screen) process.stdout.on("resize", show);
  show();
  return 0;
}
