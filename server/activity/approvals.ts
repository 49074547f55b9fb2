import type { Event } from "../model/event.ts";
import { MINUTE } from "../model/time.ts";
import type { Bot } from "./scene.ts";

/** How long Grok Bot keeps an approval that was raised in the background. */
export const APPROVAL_LIFETIME = 30 * MINUTE;

/** An expired approval counts as such from when that was seen or when its time ran out, whichever came first. */
export const expiredAt = (bot: Bot, { at, changedAt, expirySeenAt }: Event): number | undefined =>
  at === null ? undefined : Math.min(at + APPROVAL_LIFETIME, changedAt ?? expirySeenAt ?? bot.now);

/** Whether a card awaits a person. At an earlier moment, so does an approval that was only later seen to have expired. */
export const isOpen = (bot: Bot, card: Event): boolean =>
  card.status === "open" || (card.expirySeenAt !== undefined && (expiredAt(bot, card) ?? 0) > bot.scene.now);
