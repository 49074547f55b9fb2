import { describeProblem } from "../model/crew.ts";
import { iso } from "../model/time.ts";
import type { Inputs } from "../shift/judge.ts";
import type { Basis } from "../terminal/basis.ts";

/** A roster that no source has just read may lack a bot that was made since. */
const isStale = ({ observation }: Inputs): boolean =>
  observation.roster !== null && observation.sources.every(({ status }) => status !== "fresh");

export function basisOf(inputs: Inputs): Basis {
  const { observation, config, declared, faults = [], now } = inputs;
  return {
    at: iso(now),
    timezone: config.timezone,
    fixture: observation.fixture,
    stale: isStale(inputs),
    sources: observation.sources.map((source) => ({ ...source, observedAt: iso(source.observedAt) })),
    problems: [...faults, ...declared.problems.map(describeProblem)],
  };
}
