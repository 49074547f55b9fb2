import { plain } from "../text/plain.ts";
import type { Shop } from "../workers/shop.ts";
import { type Site, openSite } from "../workspace/site.ts";
import { type Flags, requireWorkspace } from "./context.ts";
import { invocationOf } from "./tell.ts";

/** Progress goes to standard error, so that the result stands alone on standard output. */
export const shopAt = (site: Site, flags: Flags): Shop => ({
  ...site,
  foreman: invocationOf(flags),
  say: (words) => void process.stderr.write(`${plain(words)}\n`),
});

export const shopOf = async (flags: Flags): Promise<Shop> => shopAt(openSite(await requireWorkspace(flags)), flags);
