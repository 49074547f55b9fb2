import { COMMAND_CUE, COMMAND_RULES } from "./secret-commands.ts";
import { CONTEXT_RULES, MASK, namesSecret } from "./secret-context.ts";
import { PRIVATE_KEY, SECRET_SHAPES } from "./secret-shapes.ts";

// Most messages hold no cue, and cost only a scan for each. A new rule may need a new cue.
const CONTEXT_CUE = /pass(?!e[ds]|ing)|pwd|secret|token|key|auth|_pat|cookie|bearer|credential|:\/\/|[?&]\w/i;
/** Written out, because V8 scans for it four times as fast as for `{16}`. */
const SHAPE_CUE = new RegExp(String.raw`[\w-]`.repeat(16));

const maskByContext = (text: string): string =>
  CONTEXT_RULES.reduce((rest, rule) => rule(rest), text.replace(PRIVATE_KEY, MASK));

const maskByCommand = (text: string): string => COMMAND_RULES.reduce((rest, rule) => rule(rest), text);

const maskByShape = (text: string): string =>
  SECRET_SHAPES.reduce((rest, shape) => rest.replace(shape, `$1${MASK}`), text);

/**
 * Replaces each secret with `[masked]` and keeps what surrounds it. It goes by shape and context, so a secret with
 * neither, such as a bare word, is not found.
 */
export function maskSecrets(text: string): string {
  // Context comes before shape because it knows where a value ends.
  const named = CONTEXT_CUE.test(text) ? maskByContext(text) : text;
  const masked = COMMAND_CUE.test(named) ? maskByCommand(named) : named;
  return SHAPE_CUE.test(masked) ? maskByShape(masked) : masked;
}

/** JSON can nest deeper than the call stack. What lies below this depth is masked whole. */
const MAX_DEPTH = 200;

const NAMING_FIELDS = new Set(["name", "label", "key", "type"]);

function maskValue(value: unknown, secret: boolean, depth: number): unknown {
  // A flag or an empty value gives nothing away, and tells whether there was a secret.
  if (value === null || value === undefined || value === "" || typeof value === "boolean") return value;
  if (secret || depth > MAX_DEPTH) return MASK;
  if (typeof value === "string") return maskSecrets(value);
  if (typeof value !== "object") return value;
  if (Array.isArray(value)) return value.map((item) => maskValue(item, false, depth + 1));
  const isSecretPair = Object.entries(value).some(
    ([key, item]) => NAMING_FIELDS.has(key) && typeof item === "string" && namesSecret(item),
  );
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [
      maskSecrets(key),
      maskValue(item, namesSecret(key) || (isSecretPair && key === "value"), depth + 1),
    ]),
  );
}

/** A copy of a JSON value with every string masked, and all that lies under a secret's name or in its `{name, value}`. */
export const maskDeep = (value: unknown): unknown => maskValue(value, false, 0);
