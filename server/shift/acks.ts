// What makes a finding the same one later on, and whether a person has acknowledged it.
import type { Ack } from "../model/records.ts";
import type { Card, Detection } from "../model/shift.ts";
import { iso } from "../model/time.ts";
import { plain } from "../text/plain.ts";

/** These count what lies in the shift, so their start and their evidence slide with it. */
const slides = ({ state }: Detection) => state === "flagged";

/** Names a finding within its card. It holds no count, and no time that moves with the shift. */
export function findingId({ lastActiveAt }: Card, detection: Detection): string {
  const { indicator, state, evidence } = detection;
  if (slides(detection)) return indicator;
  // One silence is one finding, however many routines it swallows.
  if (state === "quiet") return `quiet ${lastActiveAt ?? "always"}`;
  return plain(`${indicator} ${state} ${evidence[0]?.at ?? evidence[0]?.entry?.slice(0, 80) ?? ""}`.trim());
}

/**
 * The card, marked if its latest ack names every finding that gives it its state. What slides with the shift is made
 * of other messages one shift later, and its ack ends then.
 */
export function acknowledged(card: Card, acks: Ack[], now: number, shiftLength: number): Card {
  const ack = acks.findLast(({ bot }) => bot === card.id);
  const worst = card.detections.filter(({ state }) => state === card.state);
  if (!ack || worst.length === 0 || !worst.every((one) => ack.findings.includes(findingId(card, one)))) return card;
  const until = ack.until ?? (worst.some(slides) ? ack.at + shiftLength : null);
  return now < (until ?? Infinity) ? { ...card, ack: { at: iso(ack.at), until: iso(until) } } : card;
}
