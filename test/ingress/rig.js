import { randomUUID } from "node:crypto";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { sign } from "@octokit/webhooks-methods";
import { Webhook } from "standardwebhooks";
import { resolveHooks } from "../../server/ingress/hooks.ts";
import { listDeliveries } from "../../server/ingress/list.ts";
import { openIngress } from "../../server/ingress/open.ts";
import { Ledger } from "../../server/ledger/ledger.ts";
import { DEFAULT_INGRESS } from "../../server/model/settings.ts";
import { scratch } from "../support/scratch.js";

export const NOW = Date.parse("2027-01-04T09:00:00Z");

export const ENV = {
  CI_PATH: "plum".repeat(6),
  CI_SIGNING: "pear (é+) ".repeat(3).trim(),
  REPORT_PATH: "lime".repeat(6),
  REPORT_SIGNING: ["whsec", Buffer.from("kiwi".repeat(8)).toString("base64")].join("_"),
};

const checkIn = { bot: "Scout", routine: "report" };
export const HOOKS = {
  ci: { pathSecretEnv: "CI_PATH", signature: "github", signingSecretEnv: "CI_SIGNING", ...checkIn },
  report: {
    pathSecretEnv: "REPORT_PATH",
    signature: "standard-webhooks",
    signingSecretEnv: "REPORT_SIGNING",
    ...checkIn,
  },
};

/** A delivery as its sender's own library signs it. */
export async function github({ id = randomUUID(), body = `{"run":"${randomUUID()}"}`, secret = ENV.CI_SIGNING } = {}) {
  const headers = { "X-GitHub-Delivery": id, "X-Hub-Signature-256": await sign(secret, body) };
  return { path: `/hooks/ci/${ENV.CI_PATH}`, method: "POST", headers, body };
}

export function standard({ id = randomUUID(), body = "{}", at = NOW, secret = ENV.REPORT_SIGNING } = {}) {
  const headers = {
    "webhook-id": id,
    "webhook-timestamp": String(Math.floor(at / 1000)),
    "webhook-signature": new Webhook(secret).sign(id, new Date(at), body),
  };
  return { path: `/hooks/report/${ENV.REPORT_PATH}`, method: "POST", headers, body };
}

export const filesIn = (dir) =>
  readdirSync(dir, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));

export function secretsIn(dir, ...texts) {
  const all = [...filesIn(dir).map((path) => readFileSync(path, "utf8")), ...texts].join("\n");
  return Object.keys(ENV).filter((name) => all.includes(ENV[name].replace("whsec_", "")));
}

/** The ingress in memory. `restart` opens the same folder afresh. */
export async function ingress({ hooks = HOOKS, ...settings } = {}) {
  const dataDir = scratch();
  const options = { ...DEFAULT_INGRESS, ...settings, dataDir, hooks: resolveHooks(hooks, ENV) };
  const rig = {
    dataDir,
    now: NOW,
    warnings: [],
    async restart() {
      const { app, recovered } = openIngress({ ...options, warn: (text) => rig.warnings.push(text) }, () => rig.now);
      rig.app = app;
      await recovered;
    },
    send: async ({ path, ...init }) => rig.app.request(path, init),
    /** The answer's code and verdict, as "200 verified". */
    async post(delivery) {
      const response = await rig.send(await delivery);
      return `${response.status} ${(await response.json()).status ?? ""}`.trim();
    },
    list: (wanted) => listDeliveries(dataDir, { limit: Infinity, ...wanted }).deliveries,
    statuses: () => rig.list().map(({ status }) => status),
    rows: () => new Ledger(dataDir).rows(),
  };
  await rig.restart();
  return rig;
}
