import { join } from "node:path";

/** The command that ends a process and its descendants on Windows. The process has to be alive: ids are soon reused. */
export const taskkillOf = (pid: number): [file: string, args: string[]] => [
  join(process.env.SystemRoot ?? "C:\\Windows", "System32", "taskkill.exe"),
  ["/pid", String(pid), "/T", "/F"],
];
