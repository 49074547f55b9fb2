// Each service's way of taking a message.
import type { Destination } from "../model/settings.ts";
import { type Env, telegramIn, urlIn } from "./environment.ts";
import type { Delivery } from "./history.ts";
import { type Message, escapeSlack } from "./message.ts";
import { type Outcome, exchange } from "./post.ts";

export type Sender = (message: Message, delivery: Delivery) => Promise<Outcome>;

/** A chat has no idempotency key, so its reader is told. */
const chatText = ({ text }: Message, { doubts }: Delivery) => (doubts > 0 ? `(This may be a repeat.)\n${text}` : text);

const posting = (body: unknown, headers = {}): RequestInit => ({
  method: "POST",
  headers: { "content-type": "application/json", ...headers },
  body: JSON.stringify(body),
});

/** The block is what is shown, and `text` the notification. */
function slackBody(raw: string) {
  const text = escapeSlack(raw);
  const blocks = [{ type: "section", text: { type: "plain_text", text, emoji: false } }];
  return { text, blocks, mrkdwn: false, unfurl_links: false, unfurl_media: false };
}

/** Slack, Mattermost and Google Chat all take a plain webhook's `text`, and read `<!channel>` or `<users/all>` in it. */
const webhookBody = (message: Message, key: string) => ({
  version: 1,
  idempotencyKey: key,
  ...message,
  text: message.text.replaceAll("<", "＜"),
});

/** Slack refuses with a word such as `channel_is_archived`. */
const slackError = (body: string) => (/^[a-z_]{1,60}$/.test(body) ? body : undefined);

/** Throws if the environment lacks what the destination needs. */
export function senderFor(destination: Destination, env: Env): Sender {
  if (destination.type === "telegram") {
    const account = telegramIn(destination.tokenEnv, env);
    return async (message, delivery) =>
      (await import("./telegram.ts")).sendTelegram(account, destination.chatId, chatText(message, delivery));
  }
  const url = urlIn(destination.urlEnv, env);
  if (destination.type === "slack") {
    return (message, delivery) => exchange(url, posting(slackBody(chatText(message, delivery))), slackError);
  }
  return (message, { delivery: key }) => exchange(url, posting(webhookBody(message, key), { "idempotency-key": key }));
}
