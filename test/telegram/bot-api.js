// A loopback stand-in for the Bot API. It holds to the limits that Telegram documents, and lists each breach.
import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { expect, onTestFinished } from "vitest";
import { until } from "../support/bin.js";

const BOT = 4242;
export const [CHAT, OWNER, STRANGER] = [-1001, 11, 66];
export const SECRET = "stand-in-".repeat(3);
const TOKEN = `${BOT}:${SECRET}`;

export const buttonsOf = (message) => message.reply_markup?.inline_keyboard?.flat() ?? [];

function breachIn(method, body) {
  if (body.parse_mode || body.entities) return "it is formatted";
  if (method === "sendMessage" && !(body.text.length >= 1 && body.text.length <= 4096)) return "message is too long";
  if (method === "answerCallbackQuery" && body.text?.length > 200) return "MESSAGE_TOO_LONG";
  return buttonsOf(body).some((button) => Buffer.byteLength(button.callback_data) > 64) && "BUTTON_DATA_INVALID";
}

/** grammy writes `filename` unquoted, which Node's own reader of forms refuses. */
function formOf(raw, boundary) {
  const parts = raw.split(`--${boundary}`).slice(1, -1);
  const fields = parts.map((part) =>
    /name="(.+?)"(?:;filename=(.+))?(?:\r\ncontent-type:.*)?\r\n\r\n([^]*)\r\n$/.exec(part),
  );
  const [, , name, content] = fields.find((field) => field[2]);
  return { chat_id: Number(fields.find((field) => field[1] === "chat_id")[3]), document: { name, content } };
}

export async function botApi() {
  const [calls, sent, breaches] = [[], [], []];
  /** By method, its next answers: `{ error_code, … }`, "cut" (done, but the answer is lost) or "hang" (done, and no answer). */
  const faults = {};
  let queue = [];
  let [updateId, messageId] = [500, 0];
  let wake = () => undefined;

  const post = (body) => sent[sent.push({ ...body, message_id: ++messageId }) - 1];
  const METHODS = {
    getMe: () => ({ id: BOT, is_bot: true, first_name: "Foreman", username: "Crew_bot" }),
    async getUpdates({ offset = 0 }) {
      queue = queue.filter((update) => update.update_id >= offset);
      if (queue.length === 0) await new Promise((resolve) => (wake = resolve));
      return queue;
    },
    sendMessage: post,
    sendDocument: post,
    answerCallbackQuery: () => true,
    editMessageReplyMarkup(body) {
      const message = sent.find((each) => each.message_id === body.message_id);
      if (!message?.reply_markup || message.isBare) return undefined;
      message.isBare = !body.reply_markup;
      return message;
    },
  };

  async function serve(request, response) {
    const [, token, method] = /^\/bot(.*)\/(\w+)$/.exec(request.url);
    const raw = String(await buffer(request));
    const boundary = /boundary=(.+)/.exec(request.headers["content-type"])?.[1];
    const body = boundary ? formOf(raw, boundary) : JSON.parse(raw);
    const refuse = (refusal) => response.writeHead(refusal.error_code).end(JSON.stringify({ ok: false, ...refusal }));
    calls.push({ method, ...body });
    if (token !== TOKEN) return refuse({ error_code: 401, description: "Unauthorized" });
    const breach = breachIn(method, body) || (raw.includes(SECRET) && "it holds the token");
    if (breach) breaches.push(`${method}: ${breach}`);
    const fault = faults[method]?.shift();
    if (fault?.error_code) return refuse({ description: `Refused ${request.url}`, ...fault });
    const result = breach ? undefined : await METHODS[method](body);
    if (fault === "cut") return request.socket.destroy();
    if (fault === "hang") return undefined;
    if (result === undefined) return refuse({ error_code: 400, description: "Bad Request" });
    return response.end(JSON.stringify({ ok: true, result }));
  }

  const server = createServer((request, response) => void serve(request, response));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
    expect(breaches).toEqual([]);
  });

  function deliver(update) {
    const whole = { update_id: ++updateId, ...update };
    queue.push(whole);
    wake();
    return whole;
  }
  const messageOf = (text, { from = OWNER, chat = CHAT, replyTo, ...more } = {}) => ({
    message_id: ++messageId,
    date: Math.floor(Date.now() / 1000),
    from: { id: from, is_bot: false, username: "owner" },
    chat: { id: chat },
    text,
    reply_to_message: replyTo && { message_id: replyTo.message_id, from: { id: BOT } },
    ...more,
  });
  /** Waits until foreman has dealt with the update, and gives all that it said in answer. */
  async function settled({ update_id, message, callback_query: query }) {
    await until(() => queue.every((update) => update.update_id > update_id));
    const replies = sent.filter((each) => message && each.reply_parameters?.message_id === message.message_id);
    const toasts = calls.filter((call) => query && call.callback_query_id === query.id);
    return [...replies, ...toasts].map(({ text }) => text).join("\n");
  }
  const write = (text, options) => deliver({ message: messageOf(text, options) });

  return {
    env: { FOREMAN_ALERT_BOT: TOKEN, FOREMAN_TELEGRAM_API_ROOT: `http://127.0.0.1:${server.address().port}` },
    calls,
    sent,
    faults,
    deliver,
    messageOf,
    settled,
    write,
    say: (text, options) => settled(write(text, options)),
    /** A client can press a button that has been taken off since it last looked. */
    press(message, label, { from = OWNER, chat = CHAT } = {}) {
      const data = buttonsOf(message).find(({ text }) => text === label).callback_data;
      const on = { message_id: message.message_id, chat: { id: chat } };
      return settled(deliver({ callback_query: { id: `q${updateId}`, from: { id: from }, message: on, data } }));
    },
    /** The first message after `after` whose text matches. */
    hears: (pattern, after) =>
      until(() =>
        sent.find(({ text = "", message_id }) => message_id > (after?.message_id ?? 0) && pattern.test(text)),
      ),
  };
}
