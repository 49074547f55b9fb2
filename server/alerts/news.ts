// What a destination has not heard yet. Pure.
import { eyesOf } from "../model/observation.ts";
import type { Ack } from "../model/records.ts";
import { type AlertSettings, DEFAULT_ALERTS, type Destination, isLocal } from "../model/settings.ts";
import type { Card, Detection, Shift } from "../model/shift.ts";
import { type State, rankOf } from "../model/state.ts";
import { MINUTE } from "../model/time.ts";
import { findingId } from "../shift/acks.ts";
import { dayBefore, wallClock } from "./day.ts";
import type { History, News, Told } from "./history.ts";

export interface Situation {
  /** As `shiftFor` gives it. */
  shift: Shift;
  settings: AlertSettings;
  destination: Destination;
  history: History;
  acks: Ack[];
  now: number;
  /** When this watch began. */
  startedAt: number;
  /** When this watch first saw no fresh source. Time spent asleep or switched off uses up no grace. */
  blindSince?: number;
}

/** Bounds a row, for a card that goes from one finding to the next and never recovers. */
const MAX_REMEMBERED = 24;

/** With no source at all it is blind too, as when gbot is not on a service's PATH and only local logs are found. */
export const isBlind = (shift: Shift): boolean => eyesOf(shift.sources).every(({ status }) => status !== "fresh");

/** As much of a shift as a destination may hear of. */
export function shiftFor({ local }: Destination, shift: Shift): Shift {
  if (local) return shift;
  const hidden = new Set(shift.cards.filter((card) => card.local).map(({ id }) => id));
  return {
    ...shift,
    sources: shift.sources.filter(({ kind }) => !isLocal(kind)),
    cards: shift.cards.filter(({ id }) => !hidden.has(id)),
    notes: shift.notes.filter(({ bots }) => !bots.some((id) => hidden.has(id))),
    incidents: shift.incidents.filter(({ bot }) => !hidden.has(bot)),
  };
}

export function chosenOf(destination: Destination, card: Card): Detection[] {
  const states: readonly State[] = destination.states ?? DEFAULT_ALERTS.states;
  return card.detections.filter(({ state }) => states.includes(state));
}

/** Only a check that ran, on what is there now, can show that a finding is over. */
function hasRecovered(card: Card, told: Told): boolean {
  const isSeen = card.state !== "unknown" && card.asOf === undefined;
  const isChecked = card.unchecked.every(({ indicator }) => !told.indicators.includes(indicator));
  return isSeen && isChecked && rankOf(card.state) > rankOf(told.state);
}

function cardNews(card: Card, { destination, history, acks, now }: Situation): News[] {
  const { id, name } = card;
  const told = history.cards.get(id);
  const chosen = chosenOf(destination, card);
  const state = chosen[0]?.state;
  if (!state) return told && hasRecovered(card, told) ? [{ kind: "recovered", id, name, state: card.state }] : [];

  const worst = chosen.filter((one) => one.state === state).map((one) => findingId(card, one));
  const isNew = worst.some((finding) => !told?.findings.includes(finding));
  const ack = acks.findLast(({ bot }) => bot === id);
  const covers = ack && worst.every((finding) => ack.findings.includes(finding));
  // A destination that does not hear of the card's own state may have news that nobody acknowledged.
  if (card.ack && covers) return [];
  const until = covers ? ack.until : null;
  const ackRanOut = told && until !== null && told.at < until && until <= now;
  if (!isNew && !ackRanOut) return [];

  const current = chosen.map((one) => findingId(card, one)).toReversed();
  const earlier = told?.findings.filter((finding) => !current.includes(finding)) ?? [];
  const findings = [...earlier, ...new Set(current)].slice(-MAX_REMEMBERED);
  const indicators = [...new Set(chosen.map(({ indicator }) => indicator))];
  return [{ kind: isNew ? "worse" : "reminder", id, name, state, indicators, findings }];
}

function sightNews({ shift, settings, history, now, blindSince = now }: Situation): News[] {
  if (!isBlind(shift)) return history.blind ? [{ kind: "regained-sight" }] : [];
  const grace = (settings.lostSightMinutes ?? DEFAULT_ALERTS.lostSightMinutes) * MINUTE;
  return !history.blind && now - blindSince >= grace ? [{ kind: "lost-sight" }] : [];
}

/** One that is late still goes, and days that were missed make one. The first is that of the day when watch began. */
function digestNews({ shift, settings, history, now, startedAt }: Situation): News[] {
  if (settings.digest === undefined) return [];
  const { timezone } = shift.shift;
  const today = wallClock(now, timezone);
  const day = today.time >= settings.digest ? today.day : dayBefore(today.day);
  return day > (history.digest ?? dayBefore(wallClock(startedAt, timezone).day)) ? [{ kind: "digest", day }] : [];
}

/** All of it makes one message, the most pressing first. A digest is a message of its own, and waits its turn. */
export function newsOf(situation: Situation): News[] {
  const cards = situation.shift.cards.flatMap((card) => cardNews(card, situation));
  const isGood = ({ kind }: News) => Number(kind === "recovered");
  const news = [...sightNews(situation), ...cards.toSorted((a, b) => isGood(a) - isGood(b))];
  return news.length > 0 ? news : digestNews(situation);
}
