// Declared hooks, with their secrets from the environment. A message names the variable and never its value.
import { Webhook } from "standardwebhooks";
import { ForemanError } from "../errors.ts";
import type { DeclaredHook, Signature } from "../model/settings.ts";

export interface Hook extends DeclaredHook {
  name: string;
  pathSecret: string;
  signingSecret: string;
}

const MIN_LENGTH = 16;
/** The least that the Standard Webhooks specification allows. */
const MIN_KEY_BYTES = 24;
const MAX_LENGTH = 512;
const RANDOM = "what `openssl rand -hex 24` prints";

/** A Standard Webhooks secret without its prefix, which is no secret. */
export const bareSecret = (secret: string): string => secret.replace(/^whsec_/, "");

function isKey(secret: string): boolean {
  try {
    new Webhook(secret);
  } catch {
    return false;
  }
  return Buffer.byteLength(bareSecret(secret), "base64") >= MIN_KEY_BYTES;
}

function faultOf(secret: string | undefined, use: Signature | "path"): string | undefined {
  if (!secret) return "is not set";
  if (secret !== secret.trim()) return "begins or ends with a space or a line ending";
  if (bareSecret(secret).length < MIN_LENGTH) return `is shorter than ${MIN_LENGTH} characters`;
  if (secret.length > MAX_LENGTH) return `is longer than ${MAX_LENGTH} characters`;
  if (use === "path" && !/^[\w.~-]+$/.test(secret)) return "has characters that a URL would change";
  if (use === "standard-webhooks" && !isKey(secret)) return `is not ${MIN_KEY_BYTES} or more bytes in base64`;
  return undefined;
}

const SIGNING_FIX: Record<Signature, string> = {
  github: `the sender's secret, or give both ${RANDOM}`,
  "standard-webhooks": "the sender's whsec_… value, or give both what `openssl rand -base64 32` prints",
};

/** What is wrong with a hook's variables, and how to mend each. */
export function variableFaults(hook: DeclaredHook, env: NodeJS.ProcessEnv): { fault: string; fix: string }[] {
  const { pathSecretEnv: path, signingSecretEnv: signing, signature } = hook;
  const shared = env[path] === env[signing] ? `is the same as ${path}, which every URL shows` : undefined;
  return [
    { variable: path, fault: faultOf(env[path], "path"), value: RANDOM },
    { variable: signing, fault: faultOf(env[signing], signature) ?? shared, value: SIGNING_FIX[signature] },
  ].flatMap(({ variable, fault, value }) =>
    fault ? [{ fault: `${variable} ${fault}`, fix: `Set ${variable} to ${value}.` }] : [],
  );
}

/** Throws one error that lists every variable at fault. */
export function resolveHooks(declared: Record<string, DeclaredHook>, env: NodeJS.ProcessEnv): Hook[] {
  const entries = Object.entries(declared);
  const faults = entries.flatMap(([name, hook]) => variableFaults(hook, env).map((fault) => ({ name, ...fault })));
  if (faults.length > 0) {
    throw new ForemanError(
      faults.map(({ name, fault }) => `hook "${name}" cannot start, as ${fault}`).join("\n"),
      [...new Set(faults.map(({ fix }) => fix))].join("\n"),
    );
  }
  return entries.map(([name, hook]) => ({
    ...hook,
    name,
    pathSecret: env[hook.pathSecretEnv] ?? "",
    signingSecret: env[hook.signingSecretEnv] ?? "",
  }));
}
