import { plural } from "../text/plural.ts";
import { truncate } from "./wrap.ts";

// The second screen, with the cursor hidden and long lines cut rather than wrapped; and back.
const ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l";
const LEAVE = "\x1b[?7h\x1b[?25h\x1b[?1049l";
const HOME = "\x1b[H";
const CLEAR_LINE = "\x1b[2K";
const CLEAR_BELOW = "\x1b[J";

/** Takes over the terminal until the process ends. Text too tall for it keeps its top, where the worst news is. */
export function fullScreen(out: NodeJS.WriteStream): { draw(text: string): void } {
  out.write(ENTER);
  process.on("exit", () => out.write(LEAVE));
  return {
    draw(text) {
      const lines = text.trimEnd().split("\n");
      const shown = lines.slice(0, Math.max(1, (out.rows || Infinity) - 1));
      const hidden = lines.length - shown.length;
      const status = `${hidden > 0 ? `${plural(hidden, "more line")} in foreman report · ` : ""}Ctrl-C to leave`;
      out.write(
        HOME +
          [...shown, truncate(status, out.columns || 80)].map((line) => CLEAR_LINE + line).join("\n") +
          CLEAR_BELOW,
      );
    },
  };
}
