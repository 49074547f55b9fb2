// Flags that take a number, in more than one command.
import { portSchema } from "../config/schema.ts";
import { ForemanError } from "../errors.ts";
import { quote } from "../files/problems.ts";

const SHOWN_AS_TEXT = 100;

export function portOf(text: string): number {
  if (/^\d+$/.test(text) && portSchema.safeParse(Number(text)).success) return Number(text);
  throw new ForemanError(`--port cannot be ${quote(text)}`, "Give a number up to 65535, or 0 for any free port.");
}

/** How many of the latest `things` a listing shows. */
export function limitOf({ limit, json }: { limit?: string; json?: boolean }, things: string): number {
  if (limit === undefined) return json ? Infinity : SHOWN_AS_TEXT;
  if (/^[1-9]\d*$/.test(limit)) return Number(limit);
  throw new ForemanError(`--limit cannot be ${quote(limit)}`, `Give a number of ${things}, 1 or more.`);
}
