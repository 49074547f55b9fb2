import { knownUntil, unseenGroup } from "../activity/coverage.ts";
import type { Bot, Scene } from "../activity/scene.ts";
import type { Event } from "../model/event.ts";
import type { IndicatorText, NoteKind } from "../model/shift.ts";
import type { State } from "../model/state.ts";
import { MINUTE } from "../model/time.ts";
import { oneLine } from "../text/plain.ts";

/** One stretch of time in which an indicator fired for a bot. While it lasts it is a detection; it is always an incident. */
export interface Finding {
  state: State;
  summary: string;
  /** When the thing that it is about happened. */
  since: number | null;
  /** When it began to fire, if that was later. */
  firesAt?: number;
  /** Unset while it lasts; null when it is over but the time is unknown. */
  endedAt?: number | null;
  expiresAt?: number;
  /** Its evidence. */
  events: Event[];
  /** Where a long message should be quoted from. */
  focus?: string;
  advice?: string;
}

export type Span = Pick<Finding, "since" | "firesAt" | "endedAt">;

export interface Unchecked {
  unchecked: string;
  /** It might well have fired, so the card cannot read as clear. */
  inDoubt?: boolean;
}

/** A finding that belongs to no one card. */
export interface BoardNote {
  indicator: NoteKind;
  summary: string;
  bots?: string[];
  events?: Event[];
}

export interface Indicator extends IndicatorText {
  /** Its state, or what it gives instead, as the manual puts it. */
  gives: string;
  /** It fires on what did not happen, and so needs the bot's thread and its times. */
  readsSilence?: boolean;
  /** Why it makes no sense for a session on this machine. */
  notLocal?: string;
  /** The same for a local crew member. */
  notMember?: string;
  /** It is one of the few that make sense for the card of a workflow. */
  ofWorkflows?: boolean;
  /** Pure. Gives what fires now and what ended this shift. */
  check?: (bot: Bot) => Finding[] | Unchecked;
  notes?: (scene: Scene) => BoardNote[];
}

/** Words from a transcript, short enough for a summary. */
export const quoted = (text: string): string => (text.trim() ? `“${oneLine(text, 140)}”` : "(no text)");

/** The span of a finding about `event` that fires after `minutes` with no `relief`, if it came to that. */
export function overdue(
  bot: Bot,
  { event, since, relief }: { event: Event; since: number; relief?: Event },
  minutes: number,
): Span | undefined {
  const firesAt = since + minutes * MINUTE;
  const fired = relief ? relief.at !== null && firesAt < relief.at : firesAt <= knownUntil(bot, event);
  return fired ? { since, firesAt, endedAt: relief?.at } : undefined;
}

/** Makes one finding of those that end together. The oldest speaks for them, and all lend their evidence. */
export function coalesce(findings: Finding[]): Finding[] {
  const byEnd = new Map<Finding["endedAt"], { finding: Finding; more: number }>();
  for (const finding of findings) {
    const first = byEnd.get(finding.endedAt);
    if (first) {
      first.finding.events.push(...finding.events);
      first.more++;
    } else byEnd.set(finding.endedAt, { finding: { ...finding, events: [...finding.events] }, more: 0 });
  }
  return [...byEnd.values()].map(({ finding, more }) =>
    more ? { ...finding, summary: `${finding.summary} (and ${more} more)` } : finding,
  );
}

/** Findings of silence stand only if every group that the bot might have spoken in was read. */
export function unlessUnseen(bot: Bot, findings: Finding[]): Finding[] | Unchecked {
  const unchecked = findings.length > 0 && unseenGroup(bot);
  return unchecked ? { unchecked, inDoubt: findings.some(({ endedAt }) => endedAt === undefined) } : findings;
}
