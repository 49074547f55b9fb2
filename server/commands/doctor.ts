import { checkAgents } from "../doctor/agents.ts";
import type { Check } from "../doctor/check.ts";
import { checkFiles } from "../doctor/files.ts";
import { checkNode, checkSources } from "../doctor/machine.ts";
import { createStyle, terminalOf } from "../terminal/style.ts";
import { hang } from "../terminal/wrap.ts";
import { plain } from "../text/plain.ts";
import { plural } from "../text/plural.ts";
import { type Flags, monitorOptionsOf, print, workspaceOf } from "./context.ts";

function render({ checks }: { checks: Check[] }): string {
  const { columns, color } = terminalOf(process.stdout);
  const style = createStyle(color);
  const paint = { ok: style.dim, warn: style.warn, fail: style.error };
  const lines = checks.flatMap(({ name, status, detail, fix }) =>
    hang(`${paint[status](status.padEnd(4))}  ${name.padEnd(7)}  `, fix ? `${detail}\n→ ${fix}` : detail, columns),
  );
  const failed = checks.filter(({ status }) => status === "fail").length;
  return [...lines, "", failed > 0 ? `${plural(failed, "check")} failed.` : "No check failed."].join("\n");
}

export async function run(flags: Flags & { declared?: boolean }): Promise<number> {
  const { sources, now } = monitorOptionsOf(flags);
  const workspace = await workspaceOf(flags);
  const files = await checkFiles(workspace.root);
  const showsLocal = sources !== undefined || files.config.localSessions !== false;
  const all = flags.declared
    ? files.checks
    : [
        checkNode(),
        ...files.checks,
        ...checkAgents(files.crews, process.env, workspace.simulated !== undefined),
        ...(await checkSources(workspace, sources ?? files.config.sources, now, showsLocal)),
      ];
  const checks = all.map((check) => ({ ...check, detail: plain(check.detail), fix: check.fix && plain(check.fix) }));
  const ok = checks.every(({ status }) => status !== "fail");
  print(flags, { ok, checks }, render);
  return ok ? 0 : 1;
}
