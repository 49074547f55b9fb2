import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { ForemanError, codeOf } from "../errors.ts";
import { follow } from "../monitor/follow.ts";
import type { Monitor } from "../monitor/monitor.ts";
import { type Wanted, boardViews } from "../shift/board-view.ts";
import { createApp } from "./app.ts";
import { loadPage } from "./page.ts";

const HOST = "127.0.0.1";

function cannotListen(cause: unknown, port: number): ForemanError {
  const taken = codeOf(cause) === "EADDRINUSE";
  return new ForemanError(
    `port ${port} ${taken ? "is already in use" : `cannot be used (${codeOf(cause)})`}`,
    `${taken ? `If a board is running, it is at http://${HOST}:${port}. Otherwise choose` : "Choose"} another with --port.`,
    { cause },
  );
}

/** Serves the board on loopback until the process ends, and gives its address. */
export async function serveBoard(monitor: Monitor, port: number): Promise<string> {
  const page = loadPage();
  const server = createServer();
  await once(server.listen(port, HOST), "listening").catch((error: unknown) => {
    throw cannotListen(error, port);
  });

  const following = follow(monitor);
  let current: ReturnType<typeof boardViews> | undefined;
  following.subscribe(() => (current = undefined));
  const view = async (wanted: Wanted, at?: number) => {
    await following.ready;
    return (at === undefined ? (current ??= boardViews(monitor.inputs())) : boardViews(monitor.inputs(at)))(wanted);
  };
  const listener = getRequestListener(createApp({ view, subscribe: following.subscribe }, page).fetch);
  server.on("request", (request, response) => void listener(request, response));
  return `http://${HOST}:${(server.address() as AddressInfo).port}`;
}
