import { type Fields, record } from "../grok/fields.ts";

/** Nothing for a line that is blank, half written or no JSON object. `closer` makes the start of a line whole. */
export function rowOf(bytes: Buffer, closer = ""): Fields | undefined {
  try {
    // A byte-order mark counts as white space.
    const text = bytes.toString().trimStart();
    return text.startsWith("{") ? record(JSON.parse(text + closer)) : undefined;
  } catch {
    return undefined;
  }
}
