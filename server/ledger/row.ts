// One line of the ledger. It ends with the SHA-256 of its own stored bytes, which hold the hash of the line before.
import * as z from "zod";
import { sha256 } from "../files/names.ts";

export const VERSION = 1;

const rowSchema = z.object({
  version: z.number(),
  seq: z.int(),
  at: z.string(),
  type: z.string(),
  prev: z.string(),
  hash: z.string(),
});

type Envelope = z.infer<typeof rowSchema>;

export type Row = Envelope & Record<string, unknown>;

/** What a row says, before it has a place in the chain. */
export interface Entry extends Partial<Record<Exclude<keyof Envelope, "type">, never>> {
  type: string;
  [field: string]: unknown;
}

/** The end of a chain. */
export interface Head {
  seq: number;
  hash: string;
}

export const START: Head = { seq: 0, hash: "0".repeat(64) };

const openingOf = (seq: number) => `{"version":${VERSION},"seq":${seq},`;
const closingOf = (hash: string) => `,"hash":"${hash}"}`;

export function seal(entry: Entry, after: Head, at: string): { line: string; head: Head } {
  const seq = after.seq + 1;
  const fields = JSON.stringify(Object.assign({ at }, entry, { prev: after.hash })).slice(1, -1);
  // Damaged bytes read as U+FFFD, so no sound row may hold that character as it is.
  const body = openingOf(seq) + fields.replaceAll("\ufffd", "\\ufffd");
  const hash = sha256(body);
  return { line: body + closingOf(hash), head: { seq, hash } };
}

export function parseRow(line: string): Row | undefined {
  try {
    const value: unknown = JSON.parse(line);
    return rowSchema.safeParse(value).success ? (value as Row) : undefined;
  } catch {
    return undefined;
  }
}

export function isSealed(line: string, { hash }: Row): boolean {
  const closing = closingOf(hash);
  return line.endsWith(closing) && sha256(line.slice(0, -closing.length)) === hash;
}
