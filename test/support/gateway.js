import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { onTestFinished } from "vitest";
import { HOST } from "../../fixtures/account/account.ts";
import { faultOfCall, respond } from "../../fixtures/account/faults.ts";
import { workspace } from "./bin.js";

/** Opt-in: it names the real gbot's executable. */
export const REAL_GBOT = process.env.FOREMAN_REAL_GBOT;

/**
 * Serves a copy of a simulated account on loopback, for the real gbot: set GROK_BOT_GATEWAY_URL to `url`, and
 * GROK_BOT_GATEWAY_TOKEN to anything. `account` is live: writes show in it, and a test may change it.
 * It runs in this process, so start gbot asynchronously.
 */
export async function startGateway(accountState) {
  const account = structuredClone({ agents: [], threads: {}, faults: [], ...accountState });
  const counts = new WeakMap();
  const count = (fault) => counts.set(fault, (counts.get(fault) ?? -1) + 1).get(fault);

  async function answer(incoming, outgoing) {
    const method = incoming.url.replace("/api/", "");
    if (incoming.method !== "POST" || !Object.hasOwn(HOST, method)) return outgoing.writeHead(404).end();
    const request = await json(incoming);
    if (account.latencyMs) await sleep(account.latencyMs);
    const fault = faultOfCall(account, method, request, count);
    if (fault === "hang") return outgoing;
    const { status, body } = respond(account, method, request, fault);
    return outgoing.writeHead(status).end(body);
  }

  const server = createServer((incoming, outgoing) => {
    answer(incoming, outgoing).catch((error) => outgoing.writeHead(400).end(error.message));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    account,
    close: async () => {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}

/** A scratch workspace whose gbot is the real one, with `account` behind it on a gateway that ends with the test. */
export async function realWorkspace(account, options) {
  const gateway = await startGateway(account);
  onTestFinished(gateway.close);
  const space = workspace(options);
  Object.assign(space.env, { FOREMAN_GBOT: REAL_GBOT, GROK_BOT_GATEWAY_URL: gateway.url, GROK_BOT_GATEWAY_TOKEN: "x" });
  return { ...space, gateway };
}
