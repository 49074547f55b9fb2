import type { SourceStatus } from "../model/shift.ts";
import { createClock } from "../text/clock.ts";
import { type Pen, bullets, fixtureBanner, prose } from "./parts.ts";
import { sourceLines } from "./report.ts";

/** Where the live side came from, and what could not be read of the declared side. */
export interface Basis {
  at: string;
  timezone: string;
  fixture: boolean;
  /** The roster is known, but from no fresh source. */
  stale: boolean;
  sources: SourceStatus[];
  problems: string[];
}

export function basisLines({ at, timezone, fixture, stale, sources, problems }: Basis, pen: Pen): string[] {
  const page = { ...pen, now: at, clock: createClock(timezone, at) };
  const warning = (text: string) => prose(pen.style.warn(text), pen);
  return [
    ...fixtureBanner(fixture, pen),
    ...sources.flatMap((source) => sourceLines(source, page)),
    ...(sources.length === 0 ? warning("There is no source, so what is live is unknown.") : []),
    ...(stale ? warning("The account is shown as it was then. What it lacked may have been made since.") : []),
    ...bullets(problems, pen, "!").map(pen.style.warn),
  ];
}
