// A delivery may quote a secret: GitHub's first one holds the hook's own URL. On disk, a marker stands in its place.
import { type Hook, bareSecret } from "./hooks.ts";

/** Text here is bytes, one to a character, as Node gives headers. `tag` is unknown to the sender, so no marker is forged. */
export interface Veil {
  hide(text: string, tag: string): string;
  /** Gives back the very bytes, so long as the variables have not changed. */
  restore(text: string, tag: string): string;
}

const MARKER = /\[(\w{1,64})@([\da-f]{1,32})\]/g;

export function createVeil(hooks: Hook[]): Veil {
  const bytesOf = (secret: string) => Buffer.from(bareSecret(secret)).toString("latin1");
  const secrets = new Map(
    hooks.flatMap((hook) => [
      [hook.pathSecretEnv, bytesOf(hook.pathSecret)],
      [hook.signingSecretEnv, bytesOf(hook.signingSecret)],
    ]),
  );
  const variables = new Map([...secrets].map(([variable, secret]) => [secret, variable]));
  const longestFirst = [...variables.keys()].sort((a, b) => b.length - a.length);
  const anySecret = new RegExp(longestFirst.map((secret) => secret.replace(/\W/g, "\\$&")).join("|"), "g");
  return {
    hide: (text, tag) => text.replace(anySecret, (secret) => `[${variables.get(secret)}@${tag}]`),
    restore: (text, tag) =>
      text.replace(MARKER, (marker, variable: string, own) => (own === tag && secrets.get(variable)) || marker),
  };
}
