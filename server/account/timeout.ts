import { ForemanError } from "../errors.ts";

const DEFAULT_SECONDS = 20;

/** How long one gbot call may take. */
export function timeoutSeconds(): number {
  const given = process.env.FOREMAN_GBOT_TIMEOUT;
  if (!given) return DEFAULT_SECONDS;
  const seconds = Number(given);
  if (seconds > 0 && seconds <= 3600) return seconds;
  throw new ForemanError(`FOREMAN_GBOT_TIMEOUT is "${given}"`, "Give it a number of seconds, at most 3600.");
}
