// A monitor for a command that runs for weeks: old history is in memory only while it is wanted.
import { setFlagsFromString } from "node:v8";
import { HOUR, MINUTE } from "../model/time.ts";
import { boardViews } from "../shift/board-view.ts";
import type { Inputs } from "../shift/judge.ts";
import { keepReadings } from "../wording/readings.ts";
import type { Monitor } from "./monitor.ts";
import { trim } from "./trim.ts";

export interface Lean {
  /** As the monitor's own, with whatever they need read back from disk. */
  inputs: Monitor["inputs"];
  /** Drops old history, if that is due. It then costs a few judgements, so call it once the news is out. */
  tidy: () => void;
}

const TRIM_EVERY = 6 * HOUR;
/** Someone who has looked back, or edited a crew, is likely to do it again. */
const KEEP_RECALLED = 10 * MINUTE;

/** Left to itself, V8 grows its heap to several times what is in use. Call it before much is allocated. */
export function keepHeapSmall(): void {
  setFlagsFromString("--semi-space-growth-factor=1");
  setFlagsFromString("--optimize-for-size");
}

export function lean(monitor: Monitor): Lean {
  let last: { from: number; premises: string; declared: Inputs["declared"] } | undefined;
  let recalledAt = -Infinity;
  keepReadings();

  /** A trim was checked for these only. Even a thread that was read back alone can make a half conversation. */
  const premisesOf = ({ config, bindings, observation }: Inputs) =>
    JSON.stringify([config, bindings, observation.roster, monitor.sources.map(({ trimmed }) => trimmed)]);

  function inputs(at?: number): ReturnType<Monitor["inputs"]> {
    const found = monitor.inputs(at);
    const holds =
      !last || (found.from >= last.from && found.declared === last.declared && premisesOf(found) === last.premises);
    if (holds) return found;
    last = undefined;
    if (monitor.sources.every(({ trimmed }) => trimmed === 0)) return found;
    for (const source of monitor.sources) source.recall();
    recalledAt = Date.now();
    return monitor.inputs(at);
  }

  function tidy(): void {
    const present = inputs();
    if (Math.abs(Date.now() - recalledAt) < KEEP_RECALLED) return;
    const { from } = present;
    if (last && from - last.from < TRIM_EVERY) return;
    trim(monitor, present);
    // Readings of texts that have gone are dropped, and the rest made again before anyone waits for them.
    keepReadings();
    boardViews(monitor.inputs())({ night: true });
    last = { from, premises: premisesOf(present), declared: present.declared };
  }

  return { inputs, tidy };
}
