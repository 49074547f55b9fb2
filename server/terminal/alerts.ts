import type { Trial } from "../alerts/trial.ts";
import type { Card, Shift } from "../model/shift.ts";
import { STATE_WORDS } from "../model/state.ts";
import { createClock } from "../text/clock.ts";
import { shortName } from "../text/digest.ts";
import { blocks, bullets, fixtureBanner, penOf, prose } from "./parts.ts";
import { terminalOf } from "./style.ts";

export function renderTrials({ fixture, trials }: { fixture: boolean; trials: Trial[] }): string {
  const pen = penOf(terminalOf(process.stdout));
  const lines = trials.map(
    ({ name, type, ok, reason }) => `${name} (${type}): ${ok ? "sent" : pen.style.error(`FAILED: ${reason}`)}`,
  );
  return blocks(fixtureBanner(fixture, pen), bullets(lines, pen));
}

export function renderAck(
  { name, state, headline, until }: Pick<Card, "name" | "state" | "headline"> & { until: string | null },
  { fixture, timezone, to }: Shift["shift"],
): string {
  const pen = penOf(terminalOf(process.stdout));
  const end = until === null ? "" : `, or until ${createClock(timezone, to)(until)}`;
  return blocks(fixtureBanner(fixture, pen), [
    ...prose(`Acknowledged ${pen.style.bold(shortName(name))}, ${STATE_WORDS[state]}: ${headline}`, pen),
    ...prose(`No alert goes out for this finding until it changes${end}.`, pen),
  ]);
}
