// The next thing to do for one destination, and what an attempt came to. Pure.
import { DEFAULT_ALERTS } from "../model/settings.ts";
import { DAY, HOUR, MINUTE, SECOND, iso } from "../model/time.ts";
import { isQuiet } from "./day.ts";
import type { Delivery, News } from "./history.ts";
import { type Situation, newsOf } from "./news.ts";
import type { Outcome } from "./post.ts";

export type Step =
  | { do: "nothing" }
  | { do: "wait"; until: number }
  | { do: "send"; news: News[] }
  | { do: "retry" | "record"; delivery: Delivery };

const FIRST_BACK_OFF = 2 * SECOND;
const MAX_BACK_OFF = 10 * MINUTE;
/** A message that has not got through in this time gives way to one about the present. */
const KEEPS = HOUR;
/** A receiver that takes every message and never answers must not be sent one for ever. */
const MAX_DOUBTS = 3;

/** A delivery after an attempt. */
export function concluded(delivery: Delivery, { state, reason, waitMs = 0 }: Outcome, now: number): Delivery {
  const doubts = delivery.doubts + Number(state === "uncertain");
  const goesOn = !delivery.test && (state === "retry" || (state === "uncertain" && doubts < MAX_DOUBTS));
  const backOff = Math.min(MAX_BACK_OFF, FIRST_BACK_OFF * 2 ** (delivery.attempt - 1));
  const retryAt = goesOn ? iso(now + Math.max(backOff, Math.min(waitMs, DAY))) : undefined;
  return { ...delivery, state: delivery.test && state === "retry" ? "failed" : state, doubts, retryAt, reason };
}

/** One message is under way at a time. Whatever happens meanwhile, or within the gap after it, makes up the next. */
export function decide(situation: Situation): Step {
  const { shift, destination, now } = situation;
  const { last } = situation.history;
  if (last?.state === "sending") {
    const reason = "foreman stopped before the answer came";
    return { do: "record", delivery: concluded(last, { state: "uncertain", reason }, now) };
  }
  const quiet = isQuiet(destination, now, shift.shift.timezone);
  // One that may have arrived is kept, so that it goes again under the same key.
  if (last?.state === "retry" && last.doubts === 0 && (quiet || now - last.begunAt > KEEPS)) {
    const reason = quiet ? "quiet hours began" : "it is out of date";
    return { do: "record", delivery: { ...last, state: "dropped", reason } };
  }
  if (quiet) return { do: "nothing" };
  if (last?.retryAt) {
    const until = Date.parse(last.retryAt);
    if (now < until) return { do: "wait", until };
    if (last.state !== "dropped") return { do: "retry", delivery: last };
  }
  const news = newsOf(situation);
  if (news.length === 0) return { do: "nothing" };
  // A last message that lies ahead means that the clock was put back.
  const gap = (destination.gapSeconds ?? DEFAULT_ALERTS.gapSeconds) * SECOND;
  return last && Math.abs(now - last.at) < gap ? { do: "wait", until: last.at + gap } : { do: "send", news };
}
