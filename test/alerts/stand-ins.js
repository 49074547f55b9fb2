// Loopback stand-ins for Telegram's Bot API, a Slack incoming webhook, any webhook and a heartbeat monitor.
import { once } from "node:events";
import { createServer } from "node:http";
import { text as readAll } from "node:stream/consumers";
import { onTestFinished } from "vitest";

const TOKEN = ["123456", "stand-in-".repeat(3)].join(":");
const PATHS = {
  telegram: `/bot${TOKEN}/sendMessage`,
  slack: "/services/T0/B0/slackslackslack",
  webhook: "/hook/hookhookhookhook",
  heartbeat: "/ping/beatbeatbeatbeat",
};
export const SECRETS = [TOKEN.split(":")[1], ...Object.values(PATHS).slice(1)];

export const DESTINATIONS = {
  telegram: { type: "telegram", tokenEnv: "FOREMAN_ALERT_TELEGRAM", chatId: -1001, gapSeconds: 1 },
  slack: { type: "slack", urlEnv: "FOREMAN_ALERT_SLACK", gapSeconds: 1 },
  webhook: { type: "webhook", urlEnv: "FOREMAN_ALERT_HOOK", gapSeconds: 1 },
};

const within = (text, most) => typeof text === "string" && text.length >= 1 && text.length <= most;
const IS_VALID = {
  telegram: (body) => body.chat_id !== undefined && within(body.text, 4096),
  slack: (body) => within(body.text, 40_000) && body.blocks.every(({ text }) => within(text.text, 3000)),
};
const SLACK_WORDS = { 200: "ok", 400: "invalid_payload", 410: "channel_is_archived", 500: "rollup_error" };

function answerOf(service, status, retryAfter, path) {
  if (service !== "telegram") {
    const headers = retryAfter ? { "retry-after": retryAfter } : {};
    return { headers, body: (service === "slack" && SLACK_WORDS[status]) || `Cannot POST ${path}` };
  }
  if (status === 502) return { body: "<html>Bad Gateway</html>" };
  const refusal = { ok: false, error_code: status, description: `Refused ${path}` };
  const parameters = retryAfter && { retry_after: Number(retryAfter) };
  return {
    body: JSON.stringify(status === 200 ? { ok: true, result: { message_id: 1 } } : { ...refusal, parameters }),
  };
}

/** `script` holds each service's next answers: a status, `[status, retryAfter]`, "hang" or "cut". Then it accepts. */
export async function standIns(script = {}) {
  const got = { telegram: [], slack: [], webhook: [], heartbeat: [], stray: [] };
  const serve = async (request, response) => {
    const service = Object.keys(PATHS).find((name) => PATHS[name] === request.url) ?? "stray";
    const raw = await readAll(request);
    const body = request.headers["content-type"] === "application/json" ? JSON.parse(raw) : {};
    const isValid = IS_VALID[service]?.(body) ?? true;
    const [status, retryAfter] = [script[service]?.shift() ?? (isValid ? 200 : 400)].flat();
    got[service].push({ ...body, status, headers: request.headers });
    if (status === "hang") return;
    if (status === "cut") return void request.socket.destroy();
    const answer = answerOf(service, status, retryAfter, request.url);
    response.writeHead(status, { location: "/elsewhere", ...answer.headers }).end(answer.body);
  };
  const server = createServer((request, response) => void serve(request, response));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  onTestFinished(close);
  const root = `http://127.0.0.1:${server.address().port}`;
  const env = {
    FOREMAN_TELEGRAM_API_ROOT: root,
    FOREMAN_ALERT_TELEGRAM: TOKEN,
    FOREMAN_ALERT_SLACK: root + PATHS.slack,
    FOREMAN_ALERT_HOOK: root + PATHS.webhook,
    FOREMAN_ALERT_BEAT: root + PATHS.heartbeat,
  };
  return { got, env, close };
}
