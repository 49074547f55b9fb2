// What a report picks from a Shift so that it stays readable at any size. What it leaves out, it counts.
import { groupBy } from "../model/collections.ts";
import type { Card, Evidence, Incident, Shift } from "../model/shift.ts";
import { rankOf } from "../model/state.ts";
import { duration } from "../model/time.ts";
import type { Clock } from "./clock.ts";
import { oneLine } from "./plain.ts";
import { plural } from "./plural.ts";

const MAX_QUOTES = 3;
const MAX_QUOTE_LENGTH = 280;
const MAX_NAMES = 5;
const MAX_UNCHECKED = 12;
const MAX_INCIDENTS = 25;

export interface Digest<Item> {
  shown: Item[];
  /** A sentence on the rest, when there is any. */
  leftOut: string | null;
}

const leftOut = (count: number, what: string): string | null =>
  count > 0 ? `${plural(count, `more ${what}`)} not shown; see --json.` : null;

const groupsOf = <Item>(items: Item[], keyOf: (item: Item) => string) => [...groupBy(items, keyOf).values()];

/** A name on one line and of a length that a report can hold. */
export const shortName = (name: string): string => oneLine(name, 80) || "(no name)";

export interface Citation {
  /** Who and when. */
  said: string;
  /** Null when the summary or an earlier citation already gives these words. */
  quote: string | null;
  /** `path:line`. */
  place: string;
}

/** The first lines of evidence and the last, which is where the matter stands. */
export function citations(summary: string, evidence: Evidence[], clock: Clock): Digest<Citation> {
  const picked =
    evidence.length > MAX_QUOTES ? evidence.toSpliced(MAX_QUOTES - 1, evidence.length - MAX_QUOTES) : evidence;
  const quotes = picked.map(({ quote }) => oneLine(quote, MAX_QUOTE_LENGTH));
  const shown = picked.map(({ entry, speaker, at, path, line }, index) => {
    const quote = quotes[index] ?? "";
    const again = quote !== "" && quote === quotes[index - 1];
    // A short quote, such as "no", may lie in a summary by chance.
    const told = quote === "" || (quote.length >= 12 && summary.includes(quote));
    return {
      said: entry === null ? "no entry" : `${shortName(speaker)}, ${clock(at)}${again ? ", the same again" : ""}`,
      quote: again || told ? null : quote,
      place: `${path.replaceAll("\n", " ")}:${line}`,
    };
  });
  return { shown, leftOut: leftOut(evidence.length - picked.length, "quote") };
}

function namesInWords(names: string[], all: number): string {
  if (names.length === all && all > 1) return `all ${all} bots`;
  const listed = names.slice(0, MAX_NAMES).map(shortName).join(", ");
  return names.length > MAX_NAMES ? `${listed} and ${names.length - MAX_NAMES} more` : listed;
}

/** One row for the bots that lack the same checks for the same reason, the most widely shared first. */
export function uncheckedDigest(cards: Card[]): Digest<{ indicators: string; reason: string; bots: string }> {
  const gaps = cards.flatMap(({ name, unchecked }) =>
    groupsOf(unchecked, ({ reason }) => reason).map((group) => ({
      name,
      reason: group[0].reason,
      ids: group.map(({ indicator }) => indicator),
    })),
  );
  const groups = groupsOf(gaps, ({ ids, reason }) => `${ids.join()} ${reason}`).toSorted((a, b) => b.length - a.length);
  const shown = groups.slice(0, MAX_UNCHECKED).map((group) => {
    const [{ ids, reason }] = group;
    const names = group.map(({ name }) => name);
    return {
      indicators: ids.length > MAX_NAMES ? plural(ids.length, "indicator") : ids.join(", "),
      reason: oneLine(reason, 400),
      bots: namesInWords(names, cards.length),
    };
  });
  return { shown, leftOut: leftOut(groups.length - shown.length, "reason") };
}

/** The latest incident of one indicator on one bot, standing for them all. */
export interface IncidentRow extends Incident {
  /** "02:10 to 03:00", or "since 02:10" while the latest lasts. */
  when: string;
  /** "50m", or "3 times, 2h in all". */
  length: string;
}

/** Oldest first. When not all fit, ended ones are kept first, since no card shows them; then the worst and longest. */
export function incidentDigest(incidents: Incident[], clock: Clock): Digest<IncidentRow> {
  const groups = groupsOf(incidents, ({ bot, indicator }) => `${indicator} ${bot}`).map((group) => ({
    from: group[0].from,
    last: group.at(-1) ?? group[0],
    times: group.length,
    ms: group.reduce((sum, { from, to }) => sum + Date.parse(to) - Date.parse(from), 0),
  }));
  const ranked = groups.toSorted(
    (a, b) => Number(b.last.ended) - Number(a.last.ended) || rankOf(a.last.state) - rankOf(b.last.state) || b.ms - a.ms,
  );
  const kept = new Set(ranked.slice(0, MAX_INCIDENTS));
  const shown = groups
    .filter((group) => kept.has(group))
    .map(({ from, last, times, ms }) => ({
      ...last,
      when: last.ended ? `${clock(from)} to ${clock(last.to)}` : `since ${clock(from)}`,
      length: times > 1 ? `${times} times, ${duration(ms)} in all` : duration(ms),
    }));
  const rest = ranked.slice(MAX_INCIDENTS).reduce((sum, { times }) => sum + times, 0);
  return { shown, leftOut: leftOut(rest, "incident") };
}

/** What the indicators behind any card, note or incident do not prove, then what holds for every report. */
export function limitsInWords({ cards, notes, incidents, indicators, limits }: Shift): string[] {
  const findings = [...cards.flatMap((card) => card.detections), ...notes, ...incidents];
  const fired = new Set(findings.map(({ indicator }) => indicator));
  const unproven = indicators.filter(({ id }) => fired.has(id));
  return [...unproven.map(({ id, doesNotProve }) => `${id} does not prove ${doesNotProve}`), ...limits];
}
