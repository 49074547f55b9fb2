// One HTTP request, and what it came to. No error's own text is kept, since it may quote the URL.
import { codeOf } from "../errors.ts";
import { SECOND } from "../model/time.ts";

export interface Outcome {
  /** `retry`: it did not arrive, and may later. `uncertain`: it may have arrived. `failed`: it was refused for good. */
  state: "sent" | "retry" | "uncertain" | "failed";
  reason?: string;
  /** How long the service asked to be left alone. */
  waitMs?: number;
}

/** Longer than Node takes to give up on connecting, so that a time-out means that the request was written. */
const TIMEOUT = 20 * SECOND;
const PASSING = new Set([408, 425, 429]);
const CUT_OFF = /^(?:UND_ERR_SOCKET|ECONNRESET|EPIPE|HPE_)/;

/** A redirect is not followed: it would take the message to a host that nobody chose. */
export const request = (url: string, init: RequestInit = {}, timeout = TIMEOUT): Promise<Response> =>
  fetch(url, { ...init, redirect: "manual", signal: AbortSignal.timeout(timeout) });

/** `Retry-After` is seconds or a date (RFC 9110, 10.2.3). */
function waitOf(header: string | null, now: number): number | undefined {
  if (header === null) return undefined;
  const wait = /^\d+(?:\.\d+)?$/.test(header) ? Number(header) * SECOND : Date.parse(header) - now;
  return wait > 0 ? wait : undefined;
}

export function outcomeOf({ ok, status, headers }: Response, now: number, detail?: string): Outcome {
  if (ok) return { state: "sent" };
  const reason = `HTTP ${status}${detail ? `: ${detail}` : ""}`;
  if (status < 500 && !PASSING.has(status)) return { state: "failed", reason };
  return { state: "retry", reason, waitMs: waitOf(headers.get("retry-after"), now) };
}

export function unanswered(error: unknown): Outcome {
  const { name, cause } = Object(error) as Error;
  if (name === "TimeoutError") return { state: "uncertain", reason: "no answer came in time" };
  const code = codeOf(cause) ?? "no cause given";
  if (CUT_OFF.test(code)) return { state: "uncertain", reason: `the connection broke (${code})` };
  return { state: "retry", reason: `could not connect (${code})` };
}

/** An answer's body is not read, but for the start of a refusal that `explain` can make something of. */
export async function exchange(
  url: string,
  init?: RequestInit,
  explain?: (body: string) => string | undefined,
): Promise<Outcome> {
  try {
    const response = await request(url, init);
    const reader = response.body?.getReader();
    const start = explain && !response.ok ? await reader?.read().catch(() => undefined) : undefined;
    await reader?.cancel().catch(() => undefined);
    return outcomeOf(response, Date.now(), explain?.(new TextDecoder().decode(start?.value)));
  } catch (error) {
    return unanswered(error);
  }
}
