import { MINUTE, iso } from "../../server/model/time.ts";

export const START = Date.parse("2026-12-15T12:00:00Z");
export const at = (minutes) => START + minutes * MINUTE;

const INDICATOR = {
  waiting: "waiting-on-human",
  stopped: "stall",
  repeating: "loop",
  quiet: "silent-bot",
  flagged: "quota-burn",
};

/** A detection whose first entry was written at that minute. */
export function found(state, minute = -60, summary = "Asks “Which one?”") {
  const since = iso(at(minute));
  return { indicator: INDICATOR[state], state, summary, since, evidence: [{ entry: "t1", at: since }] };
}

export function card(name, detections = [], more = {}) {
  const { state = "clear", since = null } = detections[0] ?? {};
  return { id: `id-${name}`, name, state, since, lastActiveAt: iso(at(-900)), detections, unchecked: [], ...more };
}

export const source = (status, kind = "gbot") => ({ kind, status, observedAt: iso(at(-30)) });

export function shiftOf(cards, { now = START, sources = [source("fresh")], timezone = "UTC", fixture = false } = {}) {
  const shift = { from: iso(now - 1440 * MINUTE), to: iso(now), timezone, fixture };
  return { shift, sources, cards, notes: [], incidents: [] };
}
