import { ForemanError } from "../errors.ts";
import { SECOND } from "../model/time.ts";
import type { VerifyOptions } from "../runs/review.ts";
import { type Flags, monitorOptionsOf } from "./context.ts";

export interface CheckFlags extends Flags {
  checker?: string;
  wait?: string;
  approve?: boolean;
}

const MAX_WAIT = 24 * 60 * 60;

function waitOf(wait: string): number {
  if (/^\d+(?:\.\d+)?$/.test(wait) && Number(wait) <= MAX_WAIT) return Number(wait) * SECOND;
  throw new ForemanError(`--wait cannot be "${wait}"`, `Give a number of seconds, at most ${MAX_WAIT}.`);
}

export function verifyOptionsOf(flags: CheckFlags): Omit<VerifyOptions, "progress"> {
  const { checker, wait, approve = false } = flags;
  return { checker, approve, waitMs: wait === undefined ? undefined : waitOf(wait), now: monitorOptionsOf(flags).now };
}
