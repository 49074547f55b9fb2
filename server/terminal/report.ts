import type { Shift, SourceStatus } from "../model/shift.ts";
import { STATE_WORDS } from "../model/state.ts";
import type { Clock } from "../text/clock.ts";
import { incidentDigest, limitsInWords, shortName, uncheckedDigest } from "../text/digest.ts";
import { countsByState, noCardsInWords, readInWords, runInWords, windowInWords } from "../text/figures.ts";
import { plural } from "../text/plural.ts";
import { readingOf } from "../text/reading.ts";
import { cardLines, clearLines, findingLines, type Page, PROSE_COLUMNS } from "./cards.ts";
import { type Pen, fixtureBanner } from "./parts.ts";
import { createStyle, type Terminal } from "./style.ts";
import { table } from "./table.ts";
import { hang, indent, truncate, wrap, wrapPhrases } from "./wrap.ts";

/** Below this, an incident's five columns would each be a few letters wide. */
const TABLE_COLUMNS = 100;

export function sourceLines(
  source: SourceStatus,
  { style, columns, now, clock }: Pen & { now: string; clock: Clock },
): string[] {
  const paint = { fresh: style.dim, stale: style.warn, failed: style.error }[source.status];
  const width = Math.min(columns, PROSE_COLUMNS);
  return [
    ...wrap(paint(`${source.kind}: ${source.status}, ${readInWords(source, now, clock)}`), width),
    ...(source.error ? hang("  ", source.error, width) : []),
    ...(source.fix ? hang(`  ${style.bold("Fix:")} `, source.fix, width) : []),
  ];
}

function headerLines(shift: Shift, page: Page): string[] {
  const { style, columns } = page;
  const row = (phrases: string[]) => wrapPhrases(phrases, style.dim(" · "), columns);
  const counts = countsByState(shift.cards).map(({ state, words }) => style.state(state, words));
  return [
    ...fixtureBanner(shift.shift.fixture, page),
    ...row([`${style.bold("Shift")} ${shift.shift.key}`, style.dim(windowInWords(shift.shift))]),
    ...shift.sources.flatMap((source) => sourceLines(source, page)),
    "",
    ...(counts.length
      ? row([style.bold(plural(shift.cards.length, "bot")), ...counts])
      : wrap(noCardsInWords(shift), columns)),
  ];
}

function uncheckedLines({ cards }: Shift, { style, columns }: Page): string[] {
  const { shown, leftOut } = uncheckedDigest(cards);
  const items = shown.map(({ indicators, reason, bots }) => `${indicators}: ${reason} ${style.dim(`(${bots})`)}`);
  return [
    ...items.flatMap((item) => hang(style.dim("- "), item, columns)),
    ...(leftOut ? wrap(style.dim(leftOut), columns) : []),
  ];
}

function incidentLines({ incidents }: Shift, { style, columns, clock }: Page): string[] {
  const { shown, leftOut } = incidentDigest(incidents, clock);
  const rows = shown.map(({ name, state, indicator, when, length, ended, summary }) => ({
    facts: [when, truncate(shortName(name), 20), style.state(state, indicator), length],
    // One that lasts has its summary on a card.
    summary: ended ? style.dim(summary) : "",
  }));
  const stacked = ({ facts, summary }: (typeof rows)[number]) => [
    ...wrapPhrases(facts, style.dim(" · "), columns),
    ...(summary ? indent(wrap(summary, columns - 2)) : []),
  ];
  const cells = rows.map(({ facts, summary }) => [...facts, summary]);
  return [
    ...(columns >= TABLE_COLUMNS && rows.length ? [table(cells, columns)] : rows.flatMap(stacked)),
    ...(leftOut ? wrap(style.dim(leftOut), columns) : []),
  ];
}

function runLines({ cards }: Shift, { style, columns }: Page): string[] {
  return cards.flatMap(({ name, runs }) =>
    runs.flatMap((run) =>
      hang(style.dim("- "), `${shortName(name)} · ${runInWords(run)} ${style.dim(`· ${run.task}`)}`, columns),
    ),
  );
}

function limitLines(shift: Shift, { style, columns }: Page): string[] {
  return limitsInWords(shift).flatMap((limit) => hang("- ", limit, Math.min(columns, PROSE_COLUMNS)).map(style.dim));
}

/** The shift report, worst first, ending in a line break. Only a `path:line` may run past `columns`. */
export function renderReport(shift: Shift, { columns, color }: Terminal): string {
  const style = createStyle(color);
  const page = { ...readingOf(shift), columns, style };
  const section = (title: string, lines: string[]) =>
    lines.length
      ? [`${style.bold(title)} ${style.dim("─".repeat(Math.max(0, columns - title.length - 1)))}`, ...lines]
      : [];
  const clear = shift.cards.filter((card) => card.state === "clear");
  const blocks = [
    headerLines(shift, page),
    ...shift.cards.filter((card) => card.state !== "clear").map((card) => cardLines(card, page)),
    section(
      STATE_WORDS.clear.replace(/^./, (first) => first.toUpperCase()),
      clearLines(clear, page),
    ),
    section("Runs", runLines(shift, page)),
    section("Not checked", uncheckedLines(shift, page)),
    section(
      "Notes",
      shift.notes.flatMap((note) => findingLines(note, columns, page)),
    ),
    section("Incidents", incidentLines(shift, page)),
    section("Limits", limitLines(shift, page)),
    // A long report leaves only its end on the screen.
    shift.cards.length ? fixtureBanner(shift.shift.fixture, page) : [],
  ];
  return `${blocks
    .filter((lines) => lines.length)
    .map((lines) => lines.join("\n"))
    .join("\n\n")}\n`;
}
