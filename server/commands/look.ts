// What the commands that show a shift have in common.
import { ForemanError } from "../errors.ts";
import type { SourceState } from "../model/observation.ts";
import { isHosted } from "../model/settings.ts";
import type { Shift } from "../model/shift.ts";
import { type Monitor, openMonitor } from "../monitor/monitor.ts";
import type { Inputs } from "../shift/judge.ts";
import { HOW_TO_CONNECT } from "../sources/find.ts";
import { localsInWords } from "../text/figures.ts";
import { type Flags, monitorOptionsOf, workspaceOf } from "./context.ts";
import type { SnapshotFlags } from "./snapshot.ts";

export interface LookFlags extends Flags, SnapshotFlags {
  since?: string;
  markdown?: boolean;
}

export async function monitorOf(flags: LookFlags): Promise<Monitor> {
  const options = monitorOptionsOf(flags);
  return openMonitor(await workspaceOf(flags), options);
}

/** Writes the files that --html and --png ask for, and names them. */
export async function saveSnapshots(flags: LookFlags, inputs: Inputs): Promise<string[]> {
  const files = [flags.html, flags.png].filter((file) => file !== undefined);
  if (files.length > 0) await (await import("./snapshot.ts")).writeSnapshots(flags, inputs);
  return files;
}

export function nothingToShow(sources: Pick<SourceState, "kind" | "error" | "fix">[]): ForemanError {
  if (sources.length === 0) return new ForemanError("found no source to read", HOW_TO_CONNECT);
  const failed = sources.filter(({ error }) => error);
  if (failed.length === 0 && !sources.some(({ kind }) => isHosted(kind))) {
    return new ForemanError(
      `found no account, and no ${localsInWords(sources)} that was active this shift`,
      HOW_TO_CONNECT,
    );
  }
  if (failed.length === 0) {
    return new ForemanError(
      "the account lists no bots",
      "Check that it is the right account. If it has bots, try again in a while.",
    );
  }
  return new ForemanError(
    failed.map(({ kind, error }) => `${kind}: ${error}`).join("\n"),
    failed.map(({ fix }) => fix).join("\n"),
  );
}

/** The way to write a shift out that the flags ask for. Each loads only when it is used. */
export async function rendererOf(flags: LookFlags, indent?: number): Promise<(shift: Shift) => string> {
  if (flags.json && flags.markdown)
    throw new ForemanError("--json and --markdown are two formats", "Give one of them.");
  if (flags.json) return (shift) => `${JSON.stringify(shift, null, indent)}\n`;
  if (flags.markdown) return (await import("../terminal/markdown.ts")).renderMarkdown;
  const [{ renderReport }, { terminalOf }] = await Promise.all([
    import("../terminal/report.ts"),
    import("../terminal/style.ts"),
  ]);
  return (shift) => renderReport(shift, terminalOf(process.stdout));
}
