// What the flags that every command takes come to.
import { parseSourceSpec } from "../config/source-spec.ts";
import { ForemanError } from "../errors.ts";
import type { MonitorOptions } from "../monitor/monitor.ts";
import { parseDuration, parseMoment } from "../text/moment.ts";
import { type Workspace, findWorkspace } from "../workspace/workspace.ts";

export interface Flags {
  C?: string;
  demo?: boolean;
  json?: boolean;
  /** Only on the commands that show local sessions. */
  local?: boolean;
  now?: string;
  source?: string[];
}

const nowOf = ({ now }: Flags): number | undefined => (now === undefined ? undefined : parseMoment(now, "--now"));

export async function workspaceOf(flags: Flags, { reset = false } = {}): Promise<Workspace> {
  if (!flags.demo) return findWorkspace(flags.C);
  if (flags.source) throw new ForemanError("--demo has a source of its own", "Leave out --source or --demo.");
  return (await import("../workspace/demo.ts")).openDemo({ now: nowOf(flags), reset });
}

/** For a command that makes no sense outside a workspace. */
export async function requireWorkspace(flags: Flags): Promise<Workspace & { root: string }> {
  const { root, ...rest } = await workspaceOf(flags);
  if (root === undefined)
    throw new ForemanError("there is no workspace here", "Make one with `foreman init`, or name one with -C.");
  return { root, ...rest };
}

function sinceOf(text: string): (now: number) => number {
  const length = parseDuration(text);
  const moment = length === undefined ? parseMoment(text, "--since", ", or a length such as 8h") : undefined;
  return (now) => {
    const from = moment ?? now - (length ?? 0);
    if (from >= now) throw new ForemanError(`--since ${text} is not in the past`, "Give an earlier time.");
    return from;
  };
}

export function monitorOptionsOf(flags: Flags & { since?: string }): MonitorOptions {
  return {
    sources: flags.source?.map((text) => parseSourceSpec(text, process.cwd())),
    local: flags.local,
    now: nowOf(flags),
    since: flags.since === undefined ? undefined : sinceOf(flags.since),
  };
}

/** Prints a result: as JSON under --json, else as the text that `render` makes of it. */
export function print<T>(flags: Flags, result: T, render: (result: T) => string): void {
  const text = flags.json ? JSON.stringify(result, null, 2) : render(result);
  process.stdout.write(text.endsWith("\n") ? text : `${text}\n`);
}
