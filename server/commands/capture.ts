import { resolve } from "node:path";
import { iso } from "../model/time.ts";
import { writeCapture } from "../sources/write-capture.ts";
import { plural } from "../text/plural.ts";
import { type Flags, print } from "./context.ts";
import { nothingToShow } from "../sources/nothing.ts";
import { monitorOf } from "./look.ts";

export async function run(flags: Flags, target: string): Promise<number> {
  const monitor = await monitorOf(flags);
  await monitor.refresh();
  const { observation, now } = monitor.inputs();
  if (!observation.roster?.length) throw nothingToShow(observation.sources);

  const dir = resolve(target);
  const { threads, unread } = writeCapture(dir, observation, now);
  const stale = observation.sources
    .filter(({ error }) => error)
    .map(({ kind, status, error }) => `${kind} is ${status}: ${error}`);
  print(flags, { dir, capturedAt: iso(now), fixture: observation.fixture, threads, unread, stale }, () =>
    [
      `Saved ${plural(threads, "thread")}${observation.fixture ? " of fixture data" : ""} to ${dir}.`,
      ...(unread > 0 ? [`${plural(unread, "thread")} could not be read, and will show as unknown.`] : []),
      ...stale,
      "Secrets that foreman recognises are masked. It is still a copy of private chats: read it before you share it.",
      `To check it: foreman report --source capture:${target}`,
    ].join("\n"),
  );
  return 0;
}
