import { structuredPatch } from "diff";
import type { Style } from "./style.ts";

const CONTEXT = 2;
/** Past this, finding the shortest diff takes longer than reading both texts. */
const MAX_EDITS = 2000;

/** Line by line, with a little context around each change. Lines are not wrapped, so that they can be copied. */
export function diffLines(from: string, to: string, style: Style): string[] {
  const linesOf = (text: string) => (text.trim() ? text.trim().split("\n") : []);
  const [before, after] = [linesOf(from), linesOf(to)];
  const ended = (lines: string[]) => lines.map((line) => `${line}\n`).join("");
  const patch = structuredPatch("", "", ended(before), ended(after), "", "", {
    context: CONTEXT,
    maxEditLength: MAX_EDITS,
  });
  const hunks = patch?.hunks.map(({ lines }) => lines) ?? [
    [...before.map((line) => `-${line}`), ...after.map((line) => `+${line}`)],
  ];
  if (hunks.length === 0)
    return before.length > 0
      ? [style.dim("(they differ only in a masked secret, or in characters that do not show)")]
      : [style.dim("(none)")];
  const paint = (line: string) => ({ "+": style.added, "-": style.error })[line.charAt(0)] ?? style.dim;
  return hunks.flatMap((lines, index) => [
    ...(index > 0 ? [style.dim("  …")] : []),
    ...lines.map((line) => paint(line)(`${line.charAt(0)} ${line.slice(1)}`.trimEnd())),
  ]);
}
