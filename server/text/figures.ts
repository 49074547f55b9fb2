// A Shift's figures in words, the same in a terminal, in Markdown and on the page.
import { isHosted } from "../model/settings.ts";
import type { RunSummary } from "../model/records.ts";
import type { Card, Detection, Measures, Shift, SourceStatus } from "../model/shift.ts";
import { STATE_WORDS, STATES, type State } from "../model/state.ts";
import { duration, SECOND } from "../model/time.ts";
import { type Clock, createClock } from "./clock.ts";
import { plural } from "./plural.ts";

export const FIXTURE_WORDS = "These bots are simulated. Nothing here comes from a real account.";

const between = (from: string, to: string): string => duration(Date.parse(to) - Date.parse(from));

/** The states that some card is in, worst first, each in words: "2 waiting on you". */
export function countsByState(cards: Card[]): { state: State; words: string }[] {
  return STATES.flatMap((state) => {
    const count = cards.filter((card) => card.state === state).length;
    return count ? [{ state, words: `${count} ${STATE_WORDS[state]}` }] : [];
  });
}

/** With both dates, since a report may be read on any later day. */
export function windowInWords({ from, to, timezone }: Shift["shift"]): string {
  const dated = createClock(timezone, new Date(0).toISOString());
  return `${dated(from)} to ${dated(to)}, ${timezone}`;
}

/** What follows a source's status: when it was read. */
export function readInWords({ status, observedAt }: SourceStatus, now: string, clock: Clock): string {
  if (observedAt === null) return status === "failed" ? "nothing was read" : "read at an unknown time";
  return status === "fresh"
    ? `read ${clock(observedAt)}`
    : `last read ${clock(observedAt)}, ${between(observedAt, now)} ago`;
}

export const localsInWords = (sources: Pick<SourceStatus, "kind">[]): string =>
  `local ${[...new Set(sources.map(({ kind }) => (kind === "runs" ? "run" : "session")))].join(" or ")}`;

/** Why there is no card, which is not the same as there being no bot. */
export function noCardsInWords({ sources }: Shift): string {
  if (sources.length === 0 || sources.some(({ status }) => status !== "fresh"))
    return "No bots to show. What could not be read is unknown, not empty.";
  return sources.some(({ kind }) => isHosted(kind))
    ? "The sources list no bots."
    : `No account is connected, and no ${localsInWords(sources)} was active this shift.`;
}

/** How long a card has been in its state, or null when that is not known. */
export const ageInWords = (card: Card, now: string): string | null =>
  card.since === null ? null : between(card.since, card.asOf ?? now);

/** What a bot with no detection is doing. An age counts up to the moment that the card was judged. */
export function activityInWords({ working, lastActiveAt, asOf }: Card, now: string, clock: Clock): string {
  if (asOf) return `${working ? "working " : ""}as of ${clock(asOf)}`;
  if (working) return "working";
  return lastActiveAt === null ? "activity unknown" : `active ${between(lastActiveAt, now)} ago`;
}

/** The time left on a pending approval, which runs down whether or not its source can be read. */
export function expiryInWords({ expiresAt }: Detection, now: string, clock: Clock): string | null {
  if (!expiresAt) return null;
  return Date.parse(expiresAt) > Date.parse(now)
    ? `${between(now, expiresAt)} left: may lapse at ${clock(expiresAt)}`
    : `may have lapsed at ${clock(expiresAt)}`;
}

const atLeast = (partial: boolean): string => (partial ? "at least " : "");

export const sendsInWords = ({ sends, partial }: Measures): string =>
  sends === null ? "sends unknown" : `${atLeast(partial)}${sends} sent`;

/** "12 wakes (2 by you, 9 by bots, 1 other)". */
export function wakesInWords({ wakes, partial }: Measures): string {
  if (wakes === null) return "wakes unknown";
  const causes = [
    wakes.person && `${wakes.person} by you`,
    wakes.peer && `${wakes.peer} by bots`,
    wakes.other && `${wakes.other} other`,
  ].filter(Boolean);
  const total = atLeast(partial) + plural(wakes.person + wakes.peer + wakes.other, "wake");
  return causes.length ? `${total} (${causes.join(", ")})` : total;
}

/** One phrase for each measure, or a single one when none is known. */
export function measuresInWords(measures: Measures): string[] {
  const { sends, wakes, stepsPerTask: steps, firstResponseSeconds: seconds } = measures;
  if ([sends, wakes, steps, seconds].every((value) => value === null)) return ["measures unknown"];
  return [
    sendsInWords(measures),
    wakesInWords(measures),
    steps === null ? "steps unknown" : `${plural(Math.round(steps * 10) / 10, "step")} a task`,
    seconds === null ? "reply time unknown" : `replies in ${duration(seconds * SECOND)}`,
  ];
}

/** "r-1a2b3c4d, spec 3: approve". */
export const runInWords = ({ run, spec, state }: RunSummary): string =>
  `${run}${spec === null ? "" : `, spec ${spec}`}: ${state}`;
