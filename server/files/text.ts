import { closeSync, constants, fstatSync, openSync, readFileSync } from "node:fs";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { ForemanError } from "../errors.ts";

export const MIB = 2 ** 20;

/** A file's text, however its byte-order mark says it was saved. A file over `maxBytes` is refused unread. */
export function readText(path: string, maxBytes: number): string {
  // Without O_NONBLOCK, opening a named pipe would wait for ever.
  const fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    const stats = fstatSync(fd);
    if (!stats.isFile()) throw new ForemanError(`${path} is not a file`, "Put a plain file in its place.");
    if (stats.size > maxBytes) {
      throw new ForemanError(
        `${path} is over the limit of ${maxBytes / MIB} MiB`,
        "Check that it is the right file, or make it smaller.",
      );
    }
    return legacyHookDecode(readFileSync(fd));
  } finally {
    closeSync(fd);
  }
}
