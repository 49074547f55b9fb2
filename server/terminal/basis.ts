import type { Basis } from "../shift/basis.ts";
import { createClock } from "../text/clock.ts";
import { type Pen, bullets, fixtureBanner, prose } from "./parts.ts";
import { sourceLines } from "./report.ts";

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
