import * as z from "zod";
// As `z.core.toDotPath`, it would bring every locale of zod into the bundle.
import { toDotPath } from "zod/v4/core";
import { ForemanError } from "../errors.ts";
import { MIB, readText } from "./text.ts";

const MAX_BYTES = 64 * MIB;

const versioned = z.object({ version: z.number() });

/** Reads JSON that a program wrote. The error never quotes the file, which may hold a secret. */
export function parseJson<T>(text: string, schema: z.ZodType<T>, where: string, fix: string): T {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (cause) {
    throw new ForemanError(`${where} is ${text.trim() ? "not valid JSON" : "empty"}`, fix, { cause });
  }
  const parsed = schema.safeParse(value);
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
