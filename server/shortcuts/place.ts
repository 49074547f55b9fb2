import { lstatSync } from "node:fs";
import { join } from "node:path";
import { MIB, readText } from "../files/text.ts";
import { writeWhole } from "../files/whole.ts";
import type { ShortcutFile } from "./agents.ts";
import { authorOf } from "./stamp.ts";

export interface Placed {
  path: string;
  /** An edited or foreign file was left as it is. */
  status: "created" | "updated" | "unchanged" | "edited" | "foreign";
}

function statusOf(path: string, wanted: string): Placed["status"] {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats) return "created";
  if (!stats.isFile() || stats.size > MIB) return "foreign";
  // Git may have changed the line ends, which is no edit.
  const text = readText(path, MIB).replaceAll("\r\n", "\n");
  if (text.trimEnd() === wanted.trimEnd()) return "unchanged";
  const author = authorOf(path, text);
  return author === "foreman" ? "updated" : author;
}

export const isKept = ({ status }: Placed): boolean => status === "edited" || status === "foreign";

/** Writes what is missing or out of date, and nothing that is not foreman's own. */
export function place(folder: string, files: ShortcutFile[]): Placed[] {
  return files.map(({ path, text }) => {
    const target = join(folder, path);
    const status = statusOf(target, text);
    if (status === "created" || status === "updated") writeWhole(target, text);
    return { path, status };
  });
}
