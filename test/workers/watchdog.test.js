import { expect, it } from "vitest";
import { Watchdog } from "../../server/workers/watchdog.ts";

/** What it says after each step: a length of time, "stir" or "restart". */
function told(steps) {
  const watchdog = new Watchdog({ silentMs: 10, steerMs: 5, deadlineMs: 100 });
  return steps.map((step) => (typeof step === "number" ? watchdog.pass(step) : watchdog[step]()) ?? "-").join(" ");
}

it.each([
  ["steers, waits, then stops", [9, 1, 4, 1], "- steer - silence"],
  ["counts silence from the last sign of work", [9, "stir", 9, "stir", 9], "- - - - -"],
  ["steers only once, and is as patient the second time", [10, "stir", 14, 1], "steer - - silence"],
  ["leaves the whole wait after a late steer", [40, 4, 1], "steer - silence"],
  ["gives a new attempt its own steer", [10, 5, "restart", 10], "steer silence - steer"],
  ["keeps the deadline across attempts", [60, "restart", 40], "steer - deadline"],
])("%s", (_, steps, expected) => expect(told(steps)).toBe(expected));
