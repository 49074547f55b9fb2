import { createHash } from "node:crypto";
import { describe, expect, it } from "vitest";
import { createApp } from "../../server/board/app.ts";
import { composePage } from "../../server/board/page.ts";

function board() {
  const listeners = new Set();
  let count = 0;
  const data = {
    view: async (_wanted, at) => ({ at, count }),
    subscribe: (listener) => listeners.add(listener) && (() => listeners.delete(listener)),
  };
  const change = () => {
    count++;
    listeners.forEach((listener) => listener());
  };
  return { app: createApp(data, composePage("run()", "a{}")), listeners, change };
}

const ROUTES = ["/", "/api/board", "/api/events"];

describe("routes", () => {
  it("are three, all GET", () => {
    const routes = board().app.routes.filter(({ method }) => method !== "ALL");
    expect(routes.map(({ method, path }) => `${method} ${path}`)).toEqual(ROUTES.map((path) => `GET ${path}`));
  });

  it.each(["POST", "PUT", "PATCH", "DELETE"])("take no %s", async (method) => {
    for (const path of ROUTES) expect((await board().app.request(path, { method })).status).toBe(404);
  });

  it("give an earlier moment, and say what is wrong with one that is no time", async () => {
    const { app } = board();
    expect(await (await app.request("/api/board?at=2026-12-15T08:00:00Z")).json()).toMatchObject({
      at: 1_797_321_600_000,
    });
    const refused = await app.request("/api/board?at=2026-02-30");
    expect([refused.status, (await refused.json()).error]).toEqual([400, 'at cannot be "2026-02-30"']);
  });
});

describe("who may ask", () => {
  it.each([
    [{ host: "127.0.0.1:8788" }, 200],
    [{ host: "localhost:9000", origin: "http://localhost:9000" }, 200],
    [{ host: "[::1]:8788" }, 200],
    [{ host: "board.example:8788" }, 403],
    [{ host: "localhost.example" }, 403],
    [{ host: "127.0.0.1.example:8788" }, 403],
    [{ host: "127.0.0.1:8788", origin: "https://board.example" }, 403],
    [{ host: "127.0.0.1:8788", origin: "http://127.0.0.1:3000" }, 403],
    [{ host: "127.0.0.1:8788", origin: "null" }, 403],
  ])("%j gets %i", async (headers, status) => {
    for (const path of ROUTES) expect((await board().app.request(path, { headers })).status).toBe(status);
  });
});

it("the policy allows the page's own script and style, and nothing else", async () => {
  const policy = (await board().app.request("/")).headers.get("content-security-policy");
  const hash = (text) => createHash("sha256").update(text).digest("base64");
  expect(policy).toContain(
    `default-src 'none'; script-src 'sha256-${hash("run()")}'; style-src 'sha256-${hash("a{}")}';`,
  );
  expect(policy).toContain("frame-ancestors 'none'");
  expect(policy).not.toMatch(/unsafe|\*/);
});

it("events give the shift at once and on each change, and end with the reader", async () => {
  const { app, listeners, change } = board();
  const response = await app.request("/api/events");
  const reader = response.body.getReader();
  const next = async () => Buffer.from((await reader.read()).value).toString();
  expect(response.headers.get("content-type")).toContain("text/event-stream");
  expect(await next()).toContain('data: {"count":0}');
  change();
  expect(await next()).toContain('data: {"count":1}');
  await reader.cancel();
  expect(listeners.size).toBe(0);
});
