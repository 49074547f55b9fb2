import { describeProblem } from "../model/crew.ts";
import { iso } from "../model/time.ts";
import type { Inputs } from "../shift/judge.ts";
import type { Basis } from "../terminal/inspect.ts";

export function basisOf({ observation, config, declared, faults = [], now }: Inputs): Basis {
  return {
    at: iso(now),
    timezone: config.timezone,
    fixture: observation.fixture,
    sources: observation.sources.map((source) => ({ ...source, observedAt: iso(source.observedAt) })),
    problems: [...faults, ...declared.problems.map(describeProblem)],
  };
}
