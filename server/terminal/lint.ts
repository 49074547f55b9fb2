import { MAX_LISTED } from "../files/problems.ts";
import type { Lint } from "../lint/lint.ts";
import type { Scan } from "../lint/scan.ts";
import { describeProblem, type Position, type Problem } from "../model/crew.ts";
import { oneLine } from "../text/plain.ts";
import { plural } from "../text/plural.ts";
import { bullets, type Pen, prose, titled } from "./parts.ts";

function listed<T extends Position & { excerpt: string | null }>(
  items: T[],
  words: (item: T) => string,
  pen: Pen,
): string[] {
  const lines = items
    .slice(0, MAX_LISTED)
    .flatMap((item) => [
      ...bullets([`${item.file}:${item.line}:${item.column}: ${words(item)}`], pen),
      ...(item.excerpt ? bullets([pen.style.dim(oneLine(item.excerpt, 240))], pen, " ") : []),
    ]);
  const more = items.length - MAX_LISTED;
  return more > 0 ? [...lines, ...bullets([`and ${more} more, which --json lists`], pen)] : lines;
}

export const scanBlocks = ({ findings, approvals }: Scan, pen: Pen): string[][] => [
  titled(
    "Injection findings",
    listed(findings, ({ rule, message }) => `${pen.style.warn(rule)}: ${message}`, pen),
    pen,
  ),
  titled(
    "Likely to wait for an approval",
    listed(approvals, ({ verb, category }) => (verb === category ? verb : `${verb} (${category})`), pen),
    pen,
  ),
];

export const scanTally = ({ files, findings, approvals }: Lint): string =>
  `Scanned ${plural(files.length, "file")}: ${plural(findings.length, "injection finding")}, ${plural(approvals.length, "likely approval gate")}.`;

export function renderLint(lint: Lint & { problems: Problem[] }, pen: Pen): string[][] {
  const of = (severity: Problem["severity"]) =>
    bullets(lint.problems.filter((problem) => problem.severity === severity).map(describeProblem), pen);
  return [
    titled("Errors", of("error"), pen),
    titled("Warnings", of("warning"), pen),
    ...scanBlocks(lint, pen),
    prose(scanTally(lint), pen),
  ];
}
