import { iso } from "../model/time.ts";
import { parseMoment } from "../text/moment.ts";

const FIRST = Date.parse("0000-01-01T00:00:00Z");
const LAST = Date.parse("9999-12-31T23:59:59Z");

/** Always with a year of four digits, or it could not be read back: the end of 9999 in New York is in 10000. */
export const storedTime = (time: number): string => iso(Math.min(Math.max(time, FIRST), LAST));

/** As `parseMoment`, but with no error, which would quote the text. */
export function momentOf(text: string): number | undefined {
  try {
    return parseMoment(text, "a time");
  } catch {
    return undefined;
  }
}
