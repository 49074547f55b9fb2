// The config's `hooks`. Any value here may be a secret pasted in by mistake, so no message quotes one.
import * as z from "zod";
import type { Fault } from "../files/problems.ts";
import { SIGNATURES } from "../model/settings.ts";
import { looksRandom } from "../text/looks-secret.ts";

const NAME = /^[A-Za-z\d][\w-]{0,63}$/;
/** Capitals only, so that a password is seldom taken for a name and then reported as unset. */
const VARIABLE = /^[A-Z_][A-Z\d_]{0,63}$/;
const KEYS = 'A hook has "pathSecretEnv", "signature" and "signingSecretEnv", and may have "bot" and "routine".';
const NO_SECRETS =
  "A secret belongs in the environment: if one stands here, take it out and replace it with a new one.";

const variable = z
  .string()
  .refine(
    (name) => VARIABLE.test(name) && !looksRandom(name),
    `has to name an environment variable, in capitals, such as REPORT_HOOK_PATH. ${NO_SECRETS}`,
  );
const name = z.string().trim().min(1).max(200).optional();

const hookSchema = z
  .strictObject({
    pathSecretEnv: variable.describe("The environment variable that holds the last part of the hook's URL."),
    signature: z.enum(SIGNATURES).describe("How the sender signs."),
    signingSecretEnv: variable.describe("The environment variable that holds the secret that it signs with."),
    bot: name.describe("The bot whose routine checks in here."),
    routine: name.describe("That routine's name."),
  })
  .refine(
    ({ bot, routine }) => (bot === undefined) === (routine === undefined),
    'needs "bot" and "routine" together. Add the other, or remove the one.',
  );

export const hooksSchema = z
  .record(z.string().regex(NAME), hookSchema)
  .describe("The webhooks that `foreman ingress` takes, by name.");

function discreetMessage({ path, onKey, expected, message }: Fault): string {
  const [, hook, key] = path;
  if (typeof hook === "string" && !NAME.test(hook)) {
    return "A hook's name is part of its URL. Use up to 64 letters, digits, - and _, and begin with a letter or digit.";
  }
  if (onKey) return `Unknown key. ${KEYS} ${NO_SECRETS}`;
  if (key === "signature") return `"signature" has to be "${SIGNATURES.join('" or "')}".`;
  return expected ? message.replace(/, not .*/s, key === undefined ? `. ${KEYS}` : ".") : message;
}

export const withoutSecrets = (fault: Fault): Fault =>
  fault.path[0] === "hooks" ? { ...fault, message: discreetMessage(fault) } : fault;
