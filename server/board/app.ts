// The board's three routes. All are GET, and nothing that this file imports can change the account.
import { type Context, Hono } from "hono";
import { streamSSE } from "hono/streaming";
import { explain } from "../errors.ts";
import type { BoardView } from "../model/night.ts";
import type { Wanted } from "../shift/board-view.ts";
import { parseMoment } from "../text/moment.ts";
import type { Page } from "./page.ts";

export interface BoardData {
  /** As of `at`, or now. */
  view(wanted: Wanted, at?: number): Promise<BoardView>;
  subscribe: (listener: () => void) => () => void;
}

const LOOPBACK = /^(?:127\.0\.0\.1|localhost|\[::1\])(?::\d{1,5})?$/i;
const RETRY_MS = 2000;

const wantedBy = ({ req }: Context): Wanted => ({ night: req.query("night") !== undefined, bots: req.queries("bot") });

export function createApp(data: BoardData, page: Page): Hono {
  const app = new Hono();
  const headers = {
    "Content-Security-Policy": `${page.policy}; frame-ancestors 'none'`,
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
  };

  app.use(async (c, next) => {
    for (const [name, value] of Object.entries(headers)) c.header(name, value);
    // A web page can point a name of its own at 127.0.0.1; the Host that it sends gives it away.
    const host = c.req.header("host") ?? new URL(c.req.url).host;
    const origin = c.req.header("origin");
    if (!LOOPBACK.test(host) || (origin !== undefined && origin !== `http://${host}`)) {
      return c.text("The board answers only its own page, at 127.0.0.1 or localhost.\n", 403);
    }
    return next();
  });

  app.get("/", (c) => c.html(page.html));

  app.get("/api/board", async (c) => {
    const at = c.req.query("at");
    return c.json(await data.view(wantedBy(c), at === undefined ? undefined : parseMoment(at, "at")));
  });

  app.get("/api/events", (c) =>
    streamSSE(c, async (stream) => {
      // A slow reader gets the latest shift when it is ready, and never a queue of old ones.
      let due = true;
      let wake: (() => void) | undefined;
      const unsubscribe = data.subscribe(() => {
        due = true;
        wake?.();
      });
      stream.onAbort(() => {
        unsubscribe();
        wake?.();
      });
      while (!stream.aborted) {
        due = false;
        await stream.writeSSE({ data: JSON.stringify(await data.view(wantedBy(c))), retry: RETRY_MS });
        if (!due && !stream.aborted) await new Promise<void>((resolve) => (wake = resolve));
      }
    }),
  );

  app.onError((error, c) => c.json(explain(error), 400));
  return app;
}
