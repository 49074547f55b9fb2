import { ForemanError } from "../errors.ts";
import type { Agent } from "../model/observation.ts";
import { type Dialect, openGbot } from "./gbot.ts";
import { originalId } from "./ids.ts";
import type { GbotProgram } from "./locate.ts";
import { isFitId, listSchema, threadSchema, toRoster, toTail } from "./shapes.ts";

/** The most that gbot gives, then what to fall back on when that is more than it will print. */
const LIMITS = [200, 50, 10, 1];
const TOO_LARGE = /\bMiB\b|\b1,?048,?576\b|\bbytes\b|too (?:large|big)/i;

export interface AccountReader {
  dialect: Dialect;
  roster(): Promise<Agent[]>;
  /** The newest entries, and whether there are older ones. */
  thread(id: string): Promise<{ entries: unknown[]; truncated: boolean }>;
}

export async function openReader(program: GbotProgram): Promise<AccountReader> {
  const gbot = await openGbot(program);

  async function thread(id: string, attempt = 0): ReturnType<AccountReader["thread"]> {
    if (!isFitId(id)) throw new ForemanError("its id cannot be passed to gbot", "Use `--source app`.");
    try {
      return toTail(await gbot.call("thread", [id, "--limit", String(LIMITS[attempt])], threadSchema));
    } catch (error) {
      const smallerMayFit = error instanceof ForemanError && TOO_LARGE.test(error.message);
      if (smallerMayFit && attempt + 1 < LIMITS.length) return thread(id, attempt + 1);
      throw error;
    }
  }

  return {
    dialect: gbot.dialect,
    async roster() {
      const list = (what: string) => gbot.call(`${what} list`, [], listSchema);
      return toRoster(...(await Promise.all([list("bots"), list("groups")])));
    },
    thread: (id) => thread(originalId(id)),
  };
}
