import { isAscii, isUtf8, transcode } from "node:buffer";
import { type Fields, record } from "../grok/fields.ts";

/** From this length on, Node's own converter makes up for its set-up. It is about twice as fast as V8's. */
const LONG = 2048;

export function decode(bytes: Buffer): string {
  if (isAscii(bytes)) return bytes.toString("latin1");
  return bytes.length >= LONG && isUtf8(bytes)
    ? transcode(bytes, "utf8", "utf16le").toString("utf16le")
    : bytes.toString();
}

/** Nothing for a line that is blank, half written or no JSON object. `closer` makes the start of a line whole. */
export function rowOf(bytes: Buffer, closer = ""): Fields | undefined {
  try {
    // A byte-order mark counts as white space.
    const text = decode(bytes).trimStart();
    return text.startsWith("{") ? record(JSON.parse(text + closer)) : undefined;
  } catch {
    return undefined;
  }
}
