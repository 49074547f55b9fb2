import { serveBoard } from "../board/serve.ts";
import { keepHeapSmall } from "../monitor/lean.ts";
import type { Monitor } from "../monitor/monitor.ts";
import { HOW_TO_CONNECT } from "../sources/find.ts";
import { type Flags, print } from "./context.ts";
import { monitorOf } from "./look.ts";
import { portOf } from "./numbers.ts";

/** A coding agent that has not been used this shift is nothing to show. */
async function hasNothing(monitor: Monitor): Promise<boolean> {
  if (monitor.sources.length > 0) return false;
  await monitor.refresh();
  return !monitor.inputs().observation.sessions?.length;
}

export async function run(flags: Flags & { port?: string; open?: boolean; orDemo?: boolean }): Promise<number> {
  keepHeapSmall();
  const own = await monitorOf(flags);
  const port = flags.port === undefined ? own.config.port : portOf(flags.port);
  const fallsBack = flags.orDemo === true && (await hasNothing(own));
  const monitor = fallsBack ? await monitorOf({ ...flags, demo: true }) : own;
  const url = await serveBoard(monitor, port);

  const demo = monitor.workspace.simulated !== undefined;
  const sources = [...monitor.sources.map(({ reader }) => reader), monitor.runs, ...monitor.locals].flatMap(
    (source) => source?.kind ?? [],
  );
  const reads = sources.length > 0 ? `Reading ${sources.join(" and ")}.` : `Found no source. ${HOW_TO_CONNECT}`;
  const shows = demo
    ? `${fallsBack ? "Found no gbot and no Grok Bot app, so this" : "This"} is the demo: fixture data from a simulated account.`
    : reads;
  print(flags, { url, sources, demo }, () => `${shows}\nThe board is at ${url}  (Ctrl-C to stop)`);

  if (flags.open && process.stdout.isTTY) (await import("./open-browser.ts")).openBrowser(url);
  return 0;
}
