// What a grant's fields may hold. A fault goes on from the field's name, and never quotes it: it may be a secret.
import { hasSecretShape, looksRandom, looksSecret } from "../text/looks-secret.ts";

const MAX_NAME = 200;
const MAX_REFERENCE = 500;
export const MAX_SCOPES = 50;

export const SECRET = "looks like a secret";
export const REFERENCES = "env:NAME, file:PATH, keychain:ITEM or op://VAULT/ITEM/FIELD";

/** Joiners are let through, for emoji and the scripts that need them. */
const UNPRINTABLE = /[\p{Cc}\p{Zl}\p{Zp}]|(?![\u200c\u200d])\p{Cf}/u;
const ROOTED = /^(?:[~.]{0,2}[\\/]|[a-z]:[\\/])/i;

interface Scheme {
  form: RegExp;
  wanted: string;
  /** Leaves out the parts that may be random without being secret. */
  chosen?: (place: string) => string;
}

const SCHEMES: Record<string, Scheme> = {
  "env:": { form: /^[a-z_]\w*$/i, wanted: "a variable's name, and no value" },
  "file:": {
    form: /^[^\s="<>|][^="<>|]*$/,
    wanted: "a path",
    // The system names temporary and profile folders at random.
    chosen: (path) => (ROOTED.test(path) ? (path.split(/[\\/]/).findLast(Boolean) ?? "") : path),
  },
  "keychain:": { form: /^(?:\/\/)?[\p{L}\p{N}_][\p{L}\p{M}\p{N} _.,:@/()'’+-]*$/u, wanted: "an item's name" },
  "op://": {
    form: /^[^/=?]+(?:\/[^/=?]+){1,3}(?:\?(?:attr|attribute|ssh-format)=[a-z]{1,12})?$/,
    wanted: "VAULT/ITEM/FIELD",
    // 1Password's own ids.
    chosen: (path) => path.replace(/(?<=^|\/)[a-z\d]{26}(?=$|[/?])/g, ""),
  },
};

function lineFault(text: string, max: number): string | undefined {
  if (text === "") return "is empty";
  if (text.length > max) return `is over ${max} characters long`;
  return UNPRINTABLE.test(text) ? "has a line break or an invisible character" : undefined;
}

/** For a bot, a service or a note. */
export const nameFault = (name: string): string | undefined =>
  lineFault(name, MAX_NAME) ?? (looksSecret(name) ? SECRET : undefined);

export const scopeFault = (scope: string): string | undefined =>
  nameFault(scope) ?? (scope.includes(",") ? "has to be one scope, with no comma" : undefined);

/** Goes by the text alone: no variable is read and no file is opened. */
export function referenceFault(ref: string): string | undefined {
  const fault = lineFault(ref, MAX_REFERENCE);
  if (fault) return fault;
  const found = Object.entries(SCHEMES).find(([prefix]) => ref.toLowerCase().startsWith(prefix));
  if (!found) return looksSecret(ref) ? SECRET : "is not a reference";
  const [prefix, { form, wanted, chosen }] = found;
  const place = ref.slice(prefix.length);
  if (hasSecretShape(ref) || looksRandom(chosen?.(place) ?? place)) return SECRET;
  return form.test(place) ? undefined : `is not a reference: after ${prefix} comes ${wanted}`;
}
