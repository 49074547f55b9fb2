// What to do about a finding in a local run, with the commands as they are typed.
import type { Finding } from "../indicators/indicator.ts";
import type { IndicatorId } from "../model/settings.ts";

const redirect = (run: string) =>
  `Read \`foreman run logs ${run}\`, then \`foreman run steer ${run} MESSAGE\` or \`foreman run stop ${run}\`.`;

const ADVICE: Partial<Record<IndicatorId, (run: string) => string>> = {
  stall: redirect,
  loop: redirect,
  "approval-wait": (run) => `Answer it with \`foreman run approve ${run}\` or \`foreman run deny ${run}\`.`,
  "waiting-on-human": (run) => `Answer it with \`foreman run resume ${run} MESSAGE\`.`,
  "unverified-claim": (run) => `Have a checker grade it: \`foreman verify ${run}\`.`,
};

export function adviceOf(
  indicator: IndicatorId,
  { events, advice }: Pick<Finding, "events" | "advice">,
  isDemo = false,
): string | undefined {
  const last = events.at(-1);
  const words = advice ?? last?.advice ?? (last?.run && ADVICE[indicator]?.(last.run.id));
  return isDemo ? words?.replaceAll("`foreman ", "`foreman --demo ") : words;
}
