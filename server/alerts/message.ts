// News in words. Pure.
import * as z from "zod";
import { eyesOf } from "../model/observation.ts";
import type { Destination } from "../model/settings.ts";
import type { Card, Detection, Shift } from "../model/shift.ts";
import { STATE_WORDS } from "../model/state.ts";
import { shortName } from "../text/digest.ts";
import {
  activityInWords,
  ageInWords,
  countsByState,
  expiryInWords,
  noCardsInWords,
  readInWords,
} from "../text/figures.ts";
import { oneLine, plain } from "../text/plain.ts";
import { plural } from "../text/plural.ts";
import { type Reading, readingOf } from "../text/reading.ts";
import { ackInWords } from "./ack-words.ts";
import { wallClock } from "./day.ts";
import type { News } from "./history.ts";
import { chosenOf } from "./news.ts";

/** What a generic webhook is sent, but for its key. */
export const messageSchema = z.object({
  at: z.string(),
  fixture: z.boolean(),
  text: z.string(),
  events: z.array(z.record(z.string(), z.unknown())),
  omitted: z.int(),
});

export type Message = z.infer<typeof messageSchema>;

/** Of escaped text. A Slack section holds 3000 characters and a Telegram message 4096; the rest is for the frame. */
const MAX_TEXT = 2700;
const MAX_EVENTS = 100;
const MAX_DETECTIONS = 3;
const NO_ACCOUNT =
  '- No source of the account was found. Put gbot on the PATH of watch, or set "local": true to hear of local sessions.';
const FIXTURE = " (fixture: these bots are simulated)";

/** The three characters with which Slack's mentions and links are written. */
export const escapeSlack = (text: string): string =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

/** Chats find a mention in plain text by themselves, but not behind a full-width sign. */
const inert = (line: string) => oneLine(plain(line), 400).replaceAll("@", "＠");

function cardLines(card: Card, detections: Detection[], { now, clock, blocker }: Reading): string[] {
  const { state, since } = detections[0] ?? card;
  const facts = [
    STATE_WORDS[state],
    ageInWords({ ...card, since }, now),
    card.asOf && `as of ${clock(card.asOf)}`,
    blocker(card),
    ackInWords(card, clock),
  ];
  const findings = detections
    .slice(0, MAX_DETECTIONS)
    .flatMap((one) => [
      [`- ${one.indicator}: ${one.summary}`, expiryInWords(one, now, clock)].filter(Boolean).join("; "),
      ...(one.whatToDo ? [one.whatToDo] : []),
    ]);
  return [`● ${shortName(card.name)}: ${facts.filter(Boolean).join(", ")}`, ...findings];
}

function sourceLines({ sources }: Pick<Shift, "sources">, { now, clock }: Reading): string[] {
  if (sources.length === 0) return [NO_ACCOUNT];
  return sources
    .filter(({ status }) => status !== "fresh")
    .map((one) => `- ${one.kind}: ${one.status}, ${readInWords(one, now, clock)}. ${one.error ?? ""}`);
}

function digestBlocks(shift: Shift, reading: Reading): string[][] {
  const { cards } = shift;
  const counts = countsByState(cards).map(({ words }) => words);
  const ended = shift.incidents.filter((incident) => incident.ended);
  return [
    [
      `Daily digest, since ${reading.clock(shift.shift.from)}`,
      cards.length > 0 ? `${plural(cards.length, "bot")}: ${counts.join(", ")}` : noCardsInWords(shift),
      ...(ended.length > 0 ? [`${plural(ended.length, "incident")} ended in that time`] : []),
      ...sourceLines(shift, reading),
    ],
    ...cards
      .filter(({ state }) => state !== "clear")
      .map((card) => cardLines(card, card.detections.slice(0, 1), reading)),
    ...shift.notes.map(({ summary }) => [`Note: ${summary}`]),
  ];
}

function blocksOf(news: News, shift: Shift, destination: Destination, reading: Reading): string[][] {
  if (news.kind === "digest") return digestBlocks(shift, reading);
  if (news.kind === "regained-sight") return [["foreman can see again."]];
  const card = "id" in news ? shift.cards.find(({ id }) => id === news.id) : undefined;
  if (!card) {
    const lost = "foreman has lost sight: what the bots do now is unknown.";
    return [[lost, ...sourceLines({ sources: eyesOf(shift.sources) }, reading)]];
  }
  if (news.kind === "recovered") {
    // A finding may only have left the shift, so its reader is told when the bot last spoke.
    const activity = activityInWords(card, reading.now, reading.clock);
    return [[`○ ${shortName(card.name)} recovered: now ${STATE_WORDS[card.state]}, ${activity}`]];
  }
  const lines = cardLines(card, chosenOf(destination, card), reading);
  return [news.kind === "reminder" ? [...lines, "- Its acknowledgement has run out."] : lines];
}

/** Whole lines, as many as fit. */
function fit(blocks: string[][]): string[] {
  const shown: string[] = [];
  let room = MAX_TEXT;
  for (const block of blocks) {
    const lines = block.map(inert).filter((line) => (room -= escapeSlack(line).length + 2) >= 0);
    if (lines.length === 0) break;
    shown.push(lines.join("\n"));
  }
  const more = blocks.length - shown.length;
  return room < 0 ? [...shown, `… and ${more || "some"} more: see foreman report`] : shown;
}

function eventOf(news: News, shift: Shift, destination: Destination): Record<string, unknown> {
  const card = "id" in news ? shift.cards.find(({ id }) => id === news.id) : undefined;
  if (!card || !("state" in news)) return { kind: news.kind };
  const detections = chosenOf(destination, card)
    .slice(0, MAX_DETECTIONS)
    .map(({ indicator, state, summary, since, evidence }) => ({
      indicator,
      state,
      summary,
      since,
      evidence: evidence.slice(0, 1).map(({ entry, path, line }) => ({ entry, path, line })),
    }));
  return { kind: news.kind, bot: card.id, name: shortName(card.name), state: news.state, asOf: card.asOf, detections };
}

export function compose(news: News[], shift: Shift, destination: Destination): Message {
  const { to, fixture, timezone } = shift.shift;
  const reading = readingOf(shift);
  // With its date, since it may arrive late.
  const { day, time } = wallClock(Date.parse(to), timezone);
  const heading = `foreman, ${day} ${time} ${timezone}${fixture ? FIXTURE : ""}`;
  const text = [heading, ...fit(news.flatMap((one) => blocksOf(one, shift, destination, reading)))].join("\n\n");
  const events = news.slice(0, MAX_EVENTS).map((one) => eventOf(one, shift, destination));
  return { at: to, fixture, text, events, omitted: news.length - events.length };
}

export function testMessage(at: string, fixture: boolean): Message {
  const text = `foreman${fixture ? FIXTURE : ""}\n\nThis is a test. Alerts will arrive here.`;
  return { at, fixture, text, events: [{ kind: "test" }], omitted: 0 };
}
