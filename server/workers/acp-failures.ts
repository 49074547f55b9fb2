// Why a turn failed, and whether the same again could go better.
import { RequestError } from "@agentclientprotocol/sdk";
import { oneLine, plain } from "../text/plain.ts";
import { knownAgent } from "./agents.ts";
import type { TurnEnd } from "./worker.ts";

export type Failure = Extract<TurnEnd, { how: "failed" }>;

/** The agent will not do as it must, however often it is asked. */
export class Unfit extends Error {}

const AUTH_REQUIRED = -32_000;
/** JSON-RPC's codes for a request that is wrong in itself. */
const WRONG_REQUEST = [-32_600, -32_601, -32_602];
/** Most agents pass a provider's refusal on as an internal error, so only its words tell. */
const NO_LOGIN = /\b401\b|unauthori[sz]ed|authenticat|\bapi[ _-]?key|not logged in|invalid (?:token|credential)/i;
/** The provider refuses the request as such, as for a model that it does not have. */
const REFUSED = /\b(?:status|error|http)\W{1,3}40[0234]\b|invalid_request_error|model_not_found/i;

export const failure = (reason: string, retry: boolean): Failure => ({
  how: "failed",
  reason: oneLine(plain(reason), 600),
  retry,
});

export function wordsOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const data = error instanceof RequestError ? error.data : undefined;
  return data ? `${error.message} (${typeof data === "string" ? data : JSON.stringify(data)})` : error.message;
}

/** An error that the agent itself reported. */
export function reported(agent: string, error: unknown): Failure {
  const words = wordsOf(error);
  if (error instanceof Unfit) return failure(`${agent} ${words}`, false);
  const code = error instanceof RequestError ? error.code : 0;
  if (code === AUTH_REQUIRED || NO_LOGIN.test(words)) {
    const login = knownAgent(agent)?.login;
    return failure(`${agent} has no login that works${login ? ` (run \`${login}\`)` : ""}: ${words}`, false);
  }
  return failure(`${agent} failed: ${words}`, !WRONG_REQUEST.includes(code) && !REFUSED.test(words));
}

const CUT_SHORT: Partial<Record<string, string>> = {
  max_tokens: "reached its model's limit of output",
  max_turn_requests: "reached its limit of requests for one turn",
  refusal: "refused the task",
};

export function endOf(agent: string, stopReason: string): TurnEnd {
  if (stopReason === "end_turn") return { how: "ended" };
  if (stopReason === "cancelled") return { how: "cancelled" };
  return failure(`${agent} ${CUT_SHORT[stopReason] ?? `stopped for an unknown reason: ${stopReason}`}`, false);
}
