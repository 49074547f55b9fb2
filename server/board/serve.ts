import { createServer } from "node:http";
import { getRequestListener } from "@hono/node-server";
import { listen } from "../listen.ts";
import { coalescing, follow } from "../monitor/follow.ts";
import { lean } from "../monitor/lean.ts";
import type { Monitor } from "../monitor/monitor.ts";
import { type Wanted, boardViews } from "../shift/board-view.ts";
import { createApp } from "./app.ts";
import { loadPage } from "./page.ts";

/** Serves the board on loopback until the process ends, and gives its address. */
export async function serveBoard(monitor: Monitor, port: number): Promise<string> {
  const page = loadPage();
  const server = createServer();
  const url = await listen(server, { port, what: "a board" });

  const following = follow(monitor);
  const { inputs, tidy } = lean(monitor);
  following.subscribe(coalescing(async () => tidy()));
  let current: ReturnType<typeof boardViews> | undefined;
  following.subscribe(() => (current = undefined));
  const view = async (wanted: Wanted, at?: number) => {
    await following.ready;
    return (at === undefined ? (current ??= boardViews(inputs())) : boardViews(inputs(at)))(wanted);
  };
  const listener = getRequestListener(createApp({ view, subscribe: following.subscribe }, page).fetch);
  server.on("request", (request, response) => void listener(request, response));
  return url;
}
