// A request as the person who decides it sees it. Pure.
import { plain } from "../text/plain.ts";
import type { Request } from "./worker.ts";

const UNSEEN = /(?! )[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}]/gu;
const NAMED: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };
const SHELL_MARKS = [";", "&", "|", "<", ">", "$", "`", "\\n"];

/** `plain` would drop what cannot be seen, but a shell does not. */
const spelled = (text: string) =>
  text.replace(UNSEEN, (mark) => NAMED[mark] ?? `\\u{${mark.codePointAt(0)?.toString(16)}}`);

const quoted = (word: string) =>
  /^[\p{L}\p{N}_@%+=:,./-]+$/u.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

/** One line, never cut short. The agent's own title comes last, and only where the facts do not say it all. */
export function describeRequest({ kind, title, paths, command, cwd }: Request): string {
  const line = Array.isArray(command) ? command.map(quoted).join(" ") : command;
  const verb = kind === "read" || kind === "edit" ? kind : "touch";
  const facts = [
    ...(line ? [`run \`${line}\``] : []),
    ...(paths.length > 0 ? [`${verb} ${paths.map(quoted).join(", ")}`] : []),
  ];
  const deed =
    facts.join(" and ") || { read: "read", edit: "edit", execute: "run", other: "do" }[kind] + " something unnamed";
  const said = title.trim() && (kind === "other" || facts.length === 0) ? `, in its words: ${title.trim()}` : "";
  const whole = spelled(`${deed}${cwd ? ` in ${quoted(cwd)}` : ""}${said}`);
  const shown = plain(whole);
  if (shown === whole) return shown;
  const hidden = SHELL_MARKS.filter((mark) => whole.split(mark).length > shown.split(mark).length);
  const caution = line && hidden.length > 0 ? `, and it holds ${hidden.join(" ")}, so it may run more than this` : "";
  return `${shown} (what looks like a secret is masked${caution})`;
}
