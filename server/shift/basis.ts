import { describeProblem } from "../model/crew.ts";
import type { SourceStatus } from "../model/shift.ts";
import { iso } from "../model/time.ts";
import type { Inputs } from "./judge.ts";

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
