import { pad, widthOf, wrap } from "./wrap.ts";

const GAP = "  ";

/** Narrow columns keep their width, and the wide ones share what is left. */
function fit(natural: number[], room: number): number[] {
  const total = (cap: number) => natural.reduce((sum, width) => sum + Math.min(width, cap), 0);
  let cap = room;
  while (cap > 2 && total(cap) > room) cap--;
  return natural.map((width) => Math.min(width, Math.max(2, cap)));
}

/** Rows in aligned columns, with no line break at the end. Cells may be styled; one that does not fit wraps. */
export function table(rows: string[][], columns: number): string {
  const natural: number[] = [];
  for (const row of rows) {
    row.forEach((cell, at) => (natural[at] = Math.max(natural[at] ?? 0, ...cell.split("\n").map(widthOf))));
  }
  const widths = fit(natural, columns - GAP.length * (natural.length - 1));
  return rows
    .flatMap((row) => {
      const cells = widths.map((width, at) => ({ width, lines: wrap(row[at] ?? "", width) }));
      return Array.from({ length: Math.max(...cells.map(({ lines }) => lines.length)) }, (_, line) =>
        cells
          .map(({ width, lines }) => pad(lines[line] ?? "", width))
          .join(GAP)
          .trimEnd(),
      );
    })
    .join("\n");
}
