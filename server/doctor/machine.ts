import { INSTALL_GBOT } from "../account/locate.ts";
import { groupBy } from "../model/collections.ts";
import { bareName } from "../model/observation.ts";
import type { SourceSpec } from "../model/settings.ts";
import { DAY } from "../model/time.ts";
import { defaultAppFolder } from "../sources/app-folder.ts";
import { HOW_TO_CONNECT, findSources, localsFor, readersFor } from "../sources/find.ts";
import type { LocalSource } from "../sources/local/source.ts";
import { Source } from "../sources/source.ts";
import { oneLine } from "../text/plain.ts";
import { plural } from "../text/plural.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Check } from "./check.ts";

export function checkNode(version = process.versions.node): Check {
  const [major = 0, minor = 0] = version.split(".").map(Number);
  const atLeast = (wanted: number) => major > wanted || (major === wanted && minor >= 19);
  const check = { name: "node", detail: version };
  if (atLeast(22)) return { ...check, status: "ok" };
  const fix = "Install Node 24.";
  return atLeast(20)
    ? { ...check, status: "warn", detail: `${version} runs foreman, but gbot 0.4 and later needs 22.19`, fix }
    : { ...check, status: "fail", detail: `${version} is older than 20.19`, fix };
}

async function trySource(source: Source, now: number | undefined): Promise<Check[]> {
  await source.refresh(now);
  const { sources, roster, threads, fixture } = source.observe(now ?? source.frozenAt ?? Date.now());
  const name = source.reader.kind;
  const { error, fix } = sources[0] ?? {};
  if (source.trouble || !roster) return [{ name, status: "fail", detail: error ?? "it could not be read", fix }];

  const bots = roster.filter(({ kind }) => kind === "bot").length;
  const found = `${plural(bots, "bot")} and ${plural(roster.length - bots, "group")}${fixture ? " (fixture data)" : ""}`;
  const unread = groupBy(
    roster.filter(({ id }) => threads.get(id)?.problem),
    ({ id }) => threads.get(id)?.problem ?? "",
  );
  return [
    bots > 0
      ? { name, status: "ok", detail: `read ${found}` }
      : { name, status: "warn", detail: "it lists no bots", fix: "Check that it is signed in to the right account." },
    ...(error ? [{ name, status: "warn", detail: error, fix } as const] : []),
    ...[...unread].map(([problem, agents]): Check => ({
      name,
      status: "warn",
      detail: `${plural(agents.length, "thread")} (${oneLine(agents.map(bareName).join(", "), 100)}): ${problem}`,
      fix: threads.get(agents[0]?.id ?? "")?.fix,
    })),
  ];
}

function tryLocal(source: LocalSource, now = Date.now()): Check {
  source.refresh();
  const { kind: name, error, fix } = source.state;
  if (error) return { name, status: source.trouble ? "fail" : "warn", detail: error, fix };
  const threads = source.sessions(now - DAY, now, now).map(({ thread }) => thread);
  const unread = threads.find(({ problem }) => problem);
  const detail = `${plural(threads.length, "session")} of the last day in ${source.folder}`;
  return unread
    ? { name, status: "warn", detail: `${detail}; one could not be read: ${unread.problem}`, fix: unread.fix }
    : { name, status: "ok", detail };
}

/** Really reads each source. gbot's own `doctor` touches no network, and proves nothing. */
export async function checkSources(
  workspace: Workspace,
  named: SourceSpec[] | undefined,
  now?: number,
  showsLocal = true,
): Promise<Check[]> {
  const specs = workspace.simulated ? [{ kind: "gbot" } as const] : (named ?? findSources());
  const readers = await readersFor(specs, workspace.simulated);
  const tried = await Promise.all(readers.map((reader) => trySource(new Source(reader, workspace.dataDir), now)));
  const absent: Check[] = [
    { name: "gbot", status: "warn", detail: "not on PATH", fix: INSTALL_GBOT },
    {
      name: "app",
      status: "warn",
      detail: `no cache in ${defaultAppFolder()}`,
      fix: "Optional: open the Grok Bot desktop app and sign in.",
    },
  ];
  return [
    ...tried.flat(),
    ...(await localsFor(specs, workspace.dataDir)).map((source): Check =>
      showsLocal
        ? tryLocal(source, now)
        : { name: source.kind, status: "ok", detail: "not read: localSessions is false" },
    ),
    ...(named || workspace.simulated ? [] : absent.filter(({ name }) => !specs.some(({ kind }) => kind === name))),
    ...(specs.length === 0
      ? [{ name: "sources", status: "fail", detail: "there is nothing to read", fix: HOW_TO_CONNECT } as const]
      : []),
  ];
}
