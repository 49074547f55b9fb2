import { ackInWords } from "../alerts/ack-words.ts";
import type { Card, Detection, Note } from "../model/shift.ts";
import { STATE_WORDS } from "../model/state.ts";
import { citations, shortName } from "../text/digest.ts";
import {
  activityInWords,
  ageInWords,
  expiryInWords,
  measuresInWords,
  sendsInWords,
  wakesInWords,
} from "../text/figures.ts";
import { oneLine } from "../text/plain.ts";
import type { Reading } from "../text/reading.ts";
import type { Style } from "./style.ts";
import { hang, indent, pad, truncate, widthOf, wrap, wrapPhrases } from "./wrap.ts";

export interface Page extends Reading {
  columns: number;
  style: Style;
}

/** Prose is hard to follow on longer lines than this. */
export const PROSE_COLUMNS = 120;

const present = (parts: (string | null | undefined | false)[]): string[] =>
  parts.filter((part) => typeof part === "string");

/** A command is kept on one line where it fits, so it can be copied. */
const adviceLines = (text: string, width: number): string[] =>
  wrapPhrases(text.match(/(?:`[^`]*`|\S)+/g) ?? [], " ", width);

/** A detection or a note, then its evidence. A place is never broken, even past the margin, so it can be clicked. */
export function findingLines(finding: Detection | Note, width: number, { style, clock, now }: Page): string[] {
  const prose = Math.min(width, PROSE_COLUMNS);
  const { shown, leftOut } = citations(finding.summary, finding.evidence, clock);
  const evidence = shown.flatMap(({ said, quote, place }) => [
    // The bar marks every line that an agent wrote, so that none can pass for the report's own.
    ...indent(quote === null ? [] : wrap(quote, prose - 4), style.dim("│ ")),
    ...(widthOf(`${said} · ${place}`) <= width - 2 ? [`${said} · ${place}`] : [...wrap(said, prose - 2), place]).map(
      style.dim,
    ),
  ]);
  const isDetection = "state" in finding;
  const label = isDetection ? style.state(finding.state, `${finding.indicator}:`) : style.bold(`${finding.indicator}:`);
  const expiry = isDetection && expiryInWords(finding, now, clock);
  return [
    ...wrap(`${label} ${finding.summary}`, prose),
    ...(expiry ? wrap(style.warn(expiry), prose) : []),
    ...indent([...evidence, ...(leftOut ? wrap(style.dim(leftOut), prose - 2) : [])]),
    ...(isDetection && finding.whatToDo
      ? indent(adviceLines(`${style.bold("Next:")} ${finding.whatToDo}`, prose - 2))
      : []),
  ];
}

export function cardLines(card: Card, page: Page): string[] {
  const { style, columns, now, clock } = page;
  const width = columns - 2;
  const age = ageInWords(card, now);
  const blocker = page.blocker(card);
  const heading = present([
    style.bold(shortName(card.name)),
    style.state(card.state, STATE_WORDS[card.state]),
    age && style.state(card.state, age),
    card.working && "working",
    ackInWords(card, clock),
    card.asOf && style.warn(`as of ${clock(card.asOf)}`),
    card.title ? style.dim(oneLine(card.title, 60)) : null,
  ]);
  const findings = card.detections.flatMap((detection) => findingLines(detection, width, page));
  return [
    ...hang(style.state(card.state, "● "), wrapPhrases(heading, style.dim(" · "), width).join("\n"), columns),
    ...indent([
      ...(findings.length ? findings : wrap(card.headline, Math.min(width, PROSE_COLUMNS))),
      ...(blocker ? wrap(style.warn(blocker), width) : []),
      ...wrapPhrases(measuresInWords(card.measures), " · ", width).map(style.dim),
    ]),
  ];
}

const MIN_HEADLINE = 20;

/** One aligned line each. A narrow terminal drops the wakes, then the sends, then what the bot said last. */
export function clearLines(cards: Card[], page: Page): string[] {
  const { style, columns, now, clock } = page;
  const column = (cell: (card: Card) => string, most = Infinity) => {
    const cells = cards.map((card) => truncate(cell(card), most));
    const width = cells.reduce((widest, text) => Math.max(widest, widthOf(text)), 0);
    return { cells, width };
  };
  const activity = column((card) => activityInWords(card, now, clock), columns - 14);
  const names = column(
    (card) => shortName(card.name),
    Math.min(Math.floor(columns / 4) + 4, columns - activity.width - 4),
  );
  const shown = [names, activity];
  const room = () => shown.reduce((left, { width }) => left - width - 2, columns - 2);
  const sends = column((card) => sendsInWords(card.measures));
  if (room() - sends.width - 2 >= MIN_HEADLINE) shown.push(sends);
  const wakes = column((card) => wakesInWords(card.measures));
  if (room() - wakes.width - 2 >= 2 * MIN_HEADLINE) shown.push(wakes);

  return cards.map((card, row) => {
    const [name, ...facts] = shown.map(({ cells, width }) => pad(cells[row] ?? "", width));
    const last = room() >= MIN_HEADLINE ? truncate(page.blocker(card) ?? oneLine(card.headline), room()) : "";
    return `${style.state(card.state, "○")} ${name}  ${style.dim([...facts, last].join("  ").trimEnd())}`;
  });
}
