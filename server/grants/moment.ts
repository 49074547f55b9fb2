import { parseMoment } from "../text/moment.ts";

/** As `parseMoment`, but with no error, which would quote the text. */
export function momentOf(text: string): number | undefined {
  try {
    return parseMoment(text, "a time");
  } catch {
    return undefined;
  }
}
