import { spawnSync } from "node:child_process";
import { join } from "node:path";

/** Ends a process and its descendants on Windows, which has no process groups. It has to be alive: ids are soon reused. */
export function taskkill(pid: number): void {
  const program = join(process.env.SystemRoot ?? "C:\\Windows", "System32", "taskkill.exe");
  spawnSync(program, ["/pid", String(pid), "/T", "/F"], { stdio: "ignore", windowsHide: true });
}
