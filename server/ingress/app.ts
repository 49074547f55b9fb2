// The two routes. A URL holds a secret, so none is ever logged or quoted.
import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import type { IngressSettings } from "../model/settings.ts";
import type { Inbox } from "./inbox.ts";
import { createRate } from "./rate.ts";
import { SCHEMES, isSame } from "./signatures.ts";

interface Options extends Pick<IngressSettings, "maxBodyKiB" | "perMinute"> {
  now: () => number;
  onFailure: (hook: string, failure: unknown) => void;
}

export function createApp(inboxes: Inbox[], { maxBodyKiB, perMinute, now, onFailure }: Options) {
  const doors = new Map(inboxes.map((inbox) => [inbox.hook.name, { inbox, waitAt: createRate(perMinute) }]));
  const app = new Hono<{ Variables: { inbox: Inbox } }>();

  app.get("/health", (c) => c.json({ ok: true }));
  app.post(
    "/hooks/:name/:secret",
    async (c, next) => {
      const door = doors.get(c.req.param("name"));
      // Compared even where there is no such hook, so that both take as long.
      if (!isSame(c.req.param("secret"), door?.inbox.hook.pathSecret ?? "") || !door) return c.notFound();
      const wait = door.waitAt(now());
      if (wait > 0) return c.json({ error: `over ${perMinute} a minute` }, 429, { "Retry-After": String(wait) });
      c.set("inbox", door.inbox);
      return next();
    },
    bodyLimit({ maxSize: maxBodyKiB * 1024, onError: (c) => c.json({ error: `over ${maxBodyKiB} KiB` }, 413) }),
    async (c) => {
      const { inbox } = c.var;
      const needed = Object.values(SCHEMES[inbox.hook.signature].headers);
      const headers = Object.fromEntries(Object.entries(c.req.header()).filter(([name]) => needed.includes(name)));
      const body = Buffer.from(await c.req.arrayBuffer());
      try {
        const { status, reason } = await inbox.receive({ headers, body, at: now() });
        return c.json({ status, reason }, status === "rejected" ? 401 : 200);
      } catch (failure) {
        onFailure(inbox.hook.name, failure);
        return c.json({ error: "it could not be recorded; send it again" }, 503, { "Retry-After": "60" });
      }
    },
  );
  app.notFound((c) => c.json({ error: "not found" }, 404));
  // Only reading a body is left to fail: the sender hung up, or was too slow.
  app.onError((_, c) => c.json({ error: "the body did not arrive whole" }, 400));
  return app;
}
