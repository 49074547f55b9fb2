import { isUtf8 } from "node:buffer";
import { closeSync, constants, fstatSync, openSync, readFileSync } from "node:fs";
import { getBOMEncoding, legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { ForemanError } from "../errors.ts";

export const MIB = 2 ** 20;

export function notUtf8(path: string, text: string, offset: number): ForemanError {
  let line = 1;
  for (let at = 0; at < offset; at++) if (text[at] === "\n") line++;
  return new ForemanError(`Line ${line} of ${path} is not UTF-8 text`, "Save the file as UTF-8.");
}

/**
 * A file's text, however its byte-order mark says it was saved. A file over `maxBytes` is refused unread. Bytes that are
 * no text, such as the accents of Windows-1252, read as U+FFFD, unless `strict` refuses them.
 */
export function readText(path: string, maxBytes: number, { strict = false } = {}): string {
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
    const bytes = readFileSync(fd);
    const text = legacyHookDecode(bytes);
    if (strict && (getBOMEncoding(bytes) ?? "utf-8") === "utf-8" && !isUtf8(bytes))
      throw notUtf8(path, text, text.indexOf("\uFFFD"));
    return text;
  } finally {
    closeSync(fd);
  }
}
