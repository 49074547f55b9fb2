// What the commands that show a shift have in common.
import { ForemanError } from "../errors.ts";
import type { Shift } from "../model/shift.ts";
import { type Monitor, openMonitor } from "../monitor/monitor.ts";
import type { Inputs } from "../shift/judge.ts";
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
