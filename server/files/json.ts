import * as z from "zod";
// As `z.core.toDotPath`, it would bring every locale of zod into the bundle.
import { toDotPath } from "zod/v4/core";
import { ForemanError } from "../errors.ts";
import { MIB, readText } from "./text.ts";

const MAX_BYTES = 64 * MIB;

/** Each object or list costs many times its bytes in memory. */
const MAX_BRACKETS = 2_000_000;

const versioned = z.object({ version: z.number() });

/** Those in strings count too, since telling them apart would cost as much as parsing. */
function isCrowded(text: string): boolean {
  let count = 0;
  for (const bracket of text.length > MAX_BRACKETS ? "[{" : "")
    for (let at = text.indexOf(bracket); at >= 0 && count <= MAX_BRACKETS; at = text.indexOf(bracket, at + 1)) count++;
  return count > MAX_BRACKETS;
}

/** Past 1 MiB a schema stops at the first wrong type: a list of millions of faults would not fit in memory. */
export const checkingOf = (text: string): z.core.ParseContextInternal<z.core.$ZodIssue> => ({
  abortEarly: text.length > MIB,
});

/** Zod passes the faults of a list on as arguments, so a hundred thousand of them overflow the stack. */
export function unlessSwamped<T>(check: () => T): T | undefined {
  try {
    return check();
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

export const SWAMPED = "has more faults than can be listed";

/** Reads JSON that a program wrote. The error never quotes the file, which may hold a secret. */
export function parseJson<T>(text: string, schema: z.ZodType<T>, where: string, fix: string): T {
  if (isCrowded(text))
    throw new ForemanError(
      `${where} is over the limit of ${MAX_BRACKETS} objects and lists`,
      "Check that it is the right file, or make it smaller.",
    );
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (cause) {
    throw new ForemanError(`${where} is ${text.trim() ? "not valid JSON" : "empty"}`, fix, { cause });
  }
  const parsed = unlessSwamped(() => schema.safeParse(value, checkingOf(text)));
  if (!parsed) throw new ForemanError(`${where} ${SWAMPED}`, fix);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  const version = versioned.safeParse(value).data?.version;
  if (version !== undefined && parsed.error.issues.some(({ path }) => path[0] === "version")) {
    throw new ForemanError(
      `${where} has format version ${version}, which this foreman does not know`,
      "Upgrade foreman.",
    );
  }
  const field = issue?.path.length ? ` at ${toDotPath(issue.path)}` : "";
  throw new ForemanError(`${where} has an unexpected shape${field} (${issue?.message})`, fix);
}

export function readJson<T>(path: string, schema: z.ZodType<T>, fix: string): T {
  return parseJson(readText(path, MAX_BYTES, { strict: true }), schema, path, fix);
}
