import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { getRequestListener } from "@hono/node-server";
import { withLock } from "../files/lock.ts";
import { makePrivateDir, prepareDataDir } from "../files/private.ts";
import { listen } from "../listen.ts";
import { SECOND } from "../model/time.ts";
import { type Ingress, openIngress } from "./open.ts";
import { ingressDir } from "./shelf.ts";

const MAX_CONNECTIONS = 128;
const HTTP_LIMITS = {
  headersTimeout: 5 * SECOND,
  requestTimeout: 10 * SECOND,
  connectionsCheckingInterval: SECOND,
  maxHeaderSize: 16 * 1024,
};

/** Serves until the process ends. It holds a lock all the while: two servers could each take one delivery for new. */
export async function serveIngress(ingress: Ingress, host: string | undefined, onReady: (url: string) => void) {
  const dir = ingressDir(ingress.dataDir);
  prepareDataDir(ingress.dataDir);
  makePrivateDir(dir);
  const server = createServer(HTTP_LIMITS);
  server.maxConnections = MAX_CONNECTIONS;
  const url = await listen(server, { port: ingress.port, host, what: "an ingress" });
  await withLock(join(dir, "server.lock"), { waitMs: 0, holder: "another `foreman ingress`" }, async () => {
    const { app, recovered } = openIngress(ingress);
    const listener = getRequestListener(app.fetch);
    server.on("request", (request, response) => void listener(request, response));
    await recovered;
    onReady(url);
    await once(server, "close");
  });
}
