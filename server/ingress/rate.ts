import { MINUTE, SECOND } from "../model/time.ts";

/** Lets `perMinute` calls through in any one minute. Gives 0 for those, and for the rest the seconds to wait. */
export function createRate(perMinute: number): (now: number) => number {
  let recent: number[] = [];
  return (now) => {
    // A time in the future means that the clock was set back, which must not shut the hook until it catches up.
    recent = recent.filter((time) => time <= now && now - time < MINUTE);
    if (recent.length >= perMinute) return Math.ceil(((recent[0] ?? now) + MINUTE - now) / SECOND);
    recent.push(now);
    return 0;
  };
}
