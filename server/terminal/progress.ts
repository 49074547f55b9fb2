import { SECOND } from "../model/time.ts";
import { truncate } from "./wrap.ts";

const CLEAR = "\r\x1b[2K";
const LOG_EVERY = 30 * SECOND;

/** One line that is redrawn at a terminal; in a log, a new line now and then. */
export function progressLine(out: NodeJS.WriteStream): { show: (words: string) => void; clear: () => void } {
  let loggedAt = -Infinity;
  return {
    show(words) {
      if (out.isTTY) out.write(CLEAR + truncate(words, (out.columns || 80) - 1));
      else if (performance.now() - loggedAt >= LOG_EVERY) {
        loggedAt = performance.now();
        out.write(`${words}\n`);
      }
    },
    clear() {
      if (out.isTTY) out.write(CLEAR);
    },
  };
}
