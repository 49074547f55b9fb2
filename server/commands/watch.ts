import type { Shift } from "../model/shift.ts";
import { follow } from "../monitor/follow.ts";
import { judge } from "../shift/judge.ts";
import { fullScreen } from "../terminal/screen.ts";
import { type LookFlags, monitorOf, nothingToShow, rendererOf } from "./look.ts";

/** What a shift says, without the times that move by themselves. */
const gistOf = ({ sources, cards, notes }: Shift) =>
  JSON.stringify([
    sources.map(({ status, error }) => [status, error]),
    cards.map(({ id, name, state, working, lastActiveAt, detections }) => [
      id,
      name,
      state,
      working,
      lastActiveAt,
      detections.map((d) => d.summary),
    ]),
    notes.map(({ summary }) => summary),
  ]);

export async function run(flags: LookFlags): Promise<number> {
  const render = await rendererOf(flags);
  const monitor = await monitorOf(flags);
  if (monitor.sources.length === 0) throw nothingToShow([]);
  const following = follow(monitor);
  await following.ready;

  const screen = process.stdout.isTTY && !flags.json && !flags.markdown ? fullScreen(process.stdout) : undefined;
  let printed: string | undefined;
  const show = () => {
    const shift = judge(monitor.inputs());
    if (screen) return screen.draw(render(shift));
    // In a pipe or a log, a shift is printed only when it says something new.
    const gist = gistOf(shift);
    if (gist !== printed) process.stdout.write(render(shift));
    printed = gist;
  };
  following.subscribe(show);
  if (screen) process.stdout.on("resize", show);
  show();
  return 0;
}
