import type { Card, Shift } from "../model/shift.ts";
import { type Clock, createClock } from "./clock.ts";
import { shortName } from "./digest.ts";

/** What it takes to put any part of one Shift into words. */
export interface Reading {
  now: string;
  clock: Clock;
  /** "held up by Scout, who waits on you", or null. */
  blocker: (card: Card) => string | null;
}

export function readingOf({ shift, cards }: Shift): Reading {
  const names = new Map(cards.map(({ id, name }) => [id, name]));
  return {
    now: shift.to,
    clock: createClock(shift.timezone, shift.to),
    blocker: ({ blockedBy }) =>
      blockedBy === undefined ? null : `held up by ${shortName(names.get(blockedBy) ?? blockedBy)}, who waits on you`,
  };
}
