// Writes that land whole or not at all, also on a disk that fills up part-way.
import { appendFileSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { type WriteOptions, writeFileSync as writeAtomically } from "atomically";

/** Node names no file when a write fails, and which disk is full is what a person needs to know. */
function naming(path: string, error: unknown): unknown {
  if (error instanceof Error && !("path" in error)) error.message += ` '${path}'`;
  return error;
}

/** Makes or replaces a file. A kill may leave its draft, `NAME.tmp-…`, beside it. */
export function writeWhole(
  path: string,
  content: string | Buffer,
  options?: Pick<WriteOptions, "mode" | "fsync" | "timeout">,
): void {
  try {
    // The library writes once and ignores how much was taken, so it would put half a file in place of a good one.
    writeAtomically(path, undefined, { ...options, tmpCreated: (draft) => writeFileSync(draft, content) });
  } catch (error) {
    throw naming(path, error);
  }
}

export const isDraft = (name: string): boolean => /\.tmp-\w+$/.test(name);

/** Adds to a file that exists and that nobody else is adding to, and syncs it. A kill can still leave a part. */
export function appendWhole(path: string, text: string): void {
  const { size } = statSync(path);
  try {
    appendFileSync(path, text, { flush: true });
  } catch (error) {
    if (statSync(path).size > size) truncateSync(path, size);
    throw naming(path, error);
  }
}
