// Lists and no tables: a chat draws no table, and a "|" in a list breaks nothing.
import { ackInWords } from "../alerts/ack-words.ts";
import type { Card, Detection, Note, Shift } from "../model/shift.ts";
import { STATE_WORDS } from "../model/state.ts";
import { citations, type Digest, incidentDigest, limitsInWords, shortName, uncheckedDigest } from "../text/digest.ts";
import {
  activityInWords,
  ageInWords,
  countsByState,
  expiryInWords,
  FIXTURE_WORDS,
  measuresInWords,
  noCardsInWords,
  readInWords,
  runInWords,
  windowInWords,
} from "../text/figures.ts";
import { oneLine } from "../text/plain.ts";
import { plural } from "../text/plural.ts";
import { type Reading, readingOf } from "../text/reading.ts";
import { code, literal } from "./markdown-text.ts";

const row = (phrases: (string | null | undefined | false)[]): string => phrases.filter(Boolean).join(" · ");
const item = (text: string): string => `- ${text}`;
const nested = (lines: string[]): string[] => lines.map((line) => `  ${line}`);
const name = (text: string): string => literal(shortName(text));
const withCode = (text: string): string =>
  text
    .split("`")
    .map((part, index) => (index % 2 ? code(part) : literal(part)))
    .join("");
const section = (title: string, lines: string[]): string[] => (lines.length ? [`## ${title}`, "", ...lines] : []);

const list = <Item>({ shown, leftOut }: Digest<Item>, linesOf: (item: Item) => string | string[]): string[] => [
  ...shown.flatMap(linesOf),
  ...(leftOut ? [item(leftOut)] : []),
];

function sourceLines({ sources }: Shift, { now, clock }: Reading): string[] {
  return sources.flatMap((source) => {
    const { kind, status, error, fix } = source;
    return [
      item(`${kind}: ${status === "fresh" ? status : `**${status}**`}, ${readInWords(source, now, clock)}`),
      ...nested([...(error ? [item(literal(error))] : []), ...(fix ? [item(`Fix: ${literal(fix)}`)] : [])]),
    ];
  });
}

function findingLines(finding: Detection | Note, { now, clock }: Reading): string[] {
  const expiry = "state" in finding && expiryInWords(finding, now, clock);
  const advice = "state" in finding && finding.whatToDo;
  const evidence = list(citations(finding.summary, finding.evidence, clock), ({ said, quote, place }) => [
    item(row([literal(said), code(place)])),
    ...(quote === null ? [] : [`  > ${literal(quote)}`]),
  ]);
  return [
    item(row([`**${finding.indicator}**: ${literal(finding.summary)}`, expiry && `**${expiry}**`])),
    ...nested([...evidence, ...(advice ? [item(`Next: ${withCode(advice)}`)] : [])]),
  ];
}

function cardLines(card: Card, reading: Reading): string[] {
  const { now, clock } = reading;
  const blocker = reading.blocker(card);
  const findings = card.detections.flatMap((detection) => findingLines(detection, reading));
  const heading = row([
    name(card.name),
    STATE_WORDS[card.state],
    ageInWords(card, now),
    card.working && "working",
    ackInWords(card, clock),
    card.asOf && `as of ${clock(card.asOf)}`,
  ]);
  return section(heading, [
    ...(findings.length ? findings : [item(literal(card.headline))]),
    ...(blocker ? [item(literal(blocker))] : []),
    item(row([card.title && literal(oneLine(card.title, 60)), ...measuresInWords(card.measures)])),
  ]);
}

function clearLine(card: Card, { now, clock, blocker }: Reading): string {
  const last = literal(blocker(card) ?? oneLine(card.headline));
  return item(
    row([`**${name(card.name)}**`, activityInWords(card, now, clock), ...measuresInWords(card.measures), last]),
  );
}

/** The shift report for a ticket or a chat, ending in a line break. */
export function renderMarkdown(shift: Shift): string {
  const reading = readingOf(shift);
  const { cards } = shift;
  const counts = countsByState(cards).map(({ words }) => words);
  const clear = cards.filter((card) => card.state === "clear").map((card) => clearLine(card, reading));
  const unchecked = list(uncheckedDigest(cards), ({ indicators, reason, bots }) =>
    item(`${indicators}: ${literal(`${reason} (${bots})`)}`),
  );
  const incidents = list(incidentDigest(shift.incidents, reading.clock), (one) =>
    item(row([one.when, name(one.name), `**${one.indicator}**`, one.length, one.ended && literal(one.summary)])),
  );
  const blocks = [
    [`# Shift ${code(shift.shift.key)}`],
    shift.shift.fixture ? [`> **FIXTURE DATA.** ${FIXTURE_WORDS}`] : [],
    [windowInWords(shift.shift)],
    sourceLines(shift, reading),
    [cards.length ? row([`**${plural(cards.length, "bot")}**`, ...counts]) : noCardsInWords(shift)],
    ...cards.filter((card) => card.state !== "clear").map((card) => cardLines(card, reading)),
    section("No indicator fired", clear),
    section(
      "Runs",
      cards.flatMap((card) => card.runs.map((run) => item(row([name(card.name), runInWords(run), literal(run.task)])))),
    ),
    section("Not checked", unchecked),
    section(
      "Notes",
      shift.notes.flatMap((note) => findingLines(note, reading)),
    ),
    section("Incidents", incidents),
    section(
      "Limits",
      limitsInWords(shift).map((limit) => item(literal(limit))),
    ),
  ];
  return `${blocks
    .filter((lines) => lines.length)
    .map((lines) => lines.join("\n"))
    .join("\n\n")}\n`;
}
