// The signature schemes. A delivery is judged as of when it was received, so a later verdict is the same verdict.
import { isUtf8 } from "node:buffer";
import { timingSafeEqual } from "node:crypto";
import { verify as verifyGithub } from "@octokit/webhooks-methods";
import { Webhook } from "standardwebhooks";
import { sha256 } from "../files/names.ts";
import type { Signature } from "../model/settings.ts";
import { MINUTE, SECOND } from "../model/time.ts";

export interface Received {
  headers: Record<string, string>;
  body: Buffer;
  at: number;
}

interface Scheme {
  /** The headers that a delivery needs, by what they hold. No other is kept. */
  headers: { id: string; signature: string; timestamp?: string };
  /** Where the id is unsigned, anyone who saw a delivery can send its body again under a new one. */
  signsId: boolean;
  faultOf(received: Received, secret: string): Promise<string | undefined>;
}

const MISMATCH = "the signature does not match";
/** The same as the Standard Webhooks library's. */
const TOLERANCE = 5 * MINUTE;
const ID = /^[!-~]{1,200}$/;

/** In constant time. Hashing first gives both sides one length, which is then not given away either. */
export const isSame = (one: string, other: string): boolean =>
  timingSafeEqual(Buffer.from(sha256(one)), Buffer.from(sha256(other)));

export const SCHEMES: Record<Signature, Scheme> = {
  github: {
    headers: { id: "x-github-delivery", signature: "x-hub-signature-256" },
    signsId: false,
    async faultOf({ headers, body }, secret) {
      // The library takes text. Decoding bad bytes would let many bodies share one signature.
      if (body.length === 0 || !isUtf8(body)) return "the body is empty or is not UTF-8";
      return (await verifyGithub(secret, body.toString(), headers[this.headers.signature] ?? ""))
        ? undefined
        : MISMATCH;
    },
  },
  "standard-webhooks": {
    headers: { id: "webhook-id", signature: "webhook-signature", timestamp: "webhook-timestamp" },
    signsId: true,
    // The library's own `verify` goes by the present time, so the library signs and this compares.
    async faultOf({ headers, body, at }, secret) {
      const { "webhook-id": id = "", "webhook-timestamp": seconds = "", "webhook-signature": offered = "" } = headers;
      if (!/^\d{1,12}$/.test(seconds)) return "the timestamp is not in seconds since 1970";
      const signedAt = Number(seconds) * SECOND;
      const expected = new Webhook(secret).sign(id, new Date(signedAt), body);
      if (!offered.split(" ").some((signature) => isSame(signature, expected))) return MISMATCH;
      const isTimely = Math.abs(at - (at % SECOND) - signedAt) <= TOLERANCE;
      return isTimely ? undefined : `the timestamp is over ${TOLERANCE / MINUTE} minutes from when it was received`;
    },
  },
};

/** Why a delivery is rejected, if it is. The reason quotes nothing from it. */
export async function rejectionOf(signature: Signature, secret: string, received: Received) {
  const scheme = SCHEMES[signature];
  const missing = Object.values(scheme.headers).find((header) => !received.headers[header]);
  if (missing) return `the header ${missing} is missing`;
  if (!ID.test(received.headers[scheme.headers.id] ?? ""))
    return "the id is not up to 200 ASCII characters without spaces";
  return scheme.faultOf(received, secret);
}

/** Two deliveries that share any of these are the same delivery. */
export function fingerprintsOf(signature: Signature, { headers, body }: Received): string[] {
  const scheme = SCHEMES[signature];
  return [`id:${sha256(headers[scheme.headers.id] ?? "")}`, ...(scheme.signsId ? [] : [`body:${sha256(body)}`])];
}
