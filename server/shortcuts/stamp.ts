// A file's last line holds the hash of the rest, so that any version of foreman can tell its own unedited work.
import { sha256 } from "../files/names.ts";

const MARK = "foreman-shortcut";

const markOf = (body: string) => `${MARK} ${sha256(body.trim()).slice(0, 16)}`;

export function stamp(path: string, body: string): string {
  const words = `${markOf(body)}: written by foreman, which leaves an edited file alone`;
  return `${body}\n${path.endsWith(".md") ? `<!-- ${words} -->` : `# ${words}`}\n`;
}

/** Whose a file is. Its lines have to end in LF. */
export function authorOf(path: string, text: string): "foreman" | "edited" | "foreign" {
  const whole = text.trimEnd();
  const body = whole.slice(0, Math.max(0, whole.lastIndexOf("\n")));
  if (stamp(path, body).trimEnd() === whole) return "foreman";
  return text.includes(`${MARK} `) ? "edited" : "foreign";
}
