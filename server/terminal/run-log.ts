import type { Line } from "../model/local-run.ts";
import type { Pen } from "./parts.ts";
import { hang, pad } from "./wrap.ts";

const SPEAKERS = { person: "you", bot: "agent", product: "foreman" };
const TOOL_WORDS: Partial<Record<Line["status"], string>> = { open: "runs", done: "ran", failed: "failed" };

function labelOf({ kind, status, by }: Line): string {
  if (kind === "tool") return TOOL_WORDS[status] ?? status;
  if (kind === "approval") return "asks";
  return kind === "end" || kind === "error" ? kind : SPEAKERS[by];
}

/** Every line of an entry but its first is indented, so that an agent's words cannot pass for another entry. */
export function logLines(entries: Line[], { style, columns }: Pen): string[] {
  const shown = entries.filter(({ kind, status }) => kind !== "approval" || status === "open");
  return shown.flatMap((entry) => {
    const { at, kind, status, text, command, output } = entry;
    const label = pad(labelOf(entry), 8);
    const paint = kind === "error" || status === "failed" ? style.error : kind === "approval" ? style.warn : style.bold;
    const indent = " ".repeat(11 + label.length);
    const under = (words: string) => words.split("\n").flatMap((line) => hang(indent, line, columns));
    const [first = "", ...rest] = (command ?? text).split("\n");
    return [
      ...hang(`${style.dim(`${at.slice(11, 19)}Z`)}  ${paint(label)}`, first, columns),
      ...rest.flatMap(under),
      ...(output ? under(output).map(style.dim) : []),
    ];
  });
}
