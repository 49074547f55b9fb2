import { describe, expect, it } from "vitest";
import { compose } from "../../server/alerts/message.ts";
import { senderFor } from "../../server/alerts/senders.ts";
import { card, found, shiftOf } from "./shifts.js";
import { DESTINATIONS, SECRETS, standIns } from "./stand-ins.js";

function messageOf(cards, more) {
  const news = cards.map(({ id, name, state }) => ({ kind: "worse", id, name, state }));
  return compose(news, shiftOf(cards, more), {});
}

const ONE = messageOf([card("Scout", [found("waiting")])]);
const send = (service, env, message = ONE) =>
  senderFor(DESTINATIONS[service], env)(message, { delivery: "key-1", doubts: 0 });

describe.each(Object.keys(DESTINATIONS))("%s", (service) => {
  it.each([
    [200, { state: "sent" }],
    [[429, "7"], { state: "retry", waitMs: 7000 }],
    [500, { state: "retry" }],
    [502, { state: "retry", reason: "HTTP 502" }],
    [400, { state: "failed" }],
    [410, { state: "failed" }],
    [307, { state: "failed" }],
    ["cut", { state: "uncertain" }],
  ])("answering %j is %j", async (answer, expected) => {
    const { env, got } = await standIns({ [service]: [answer] });
    const outcome = await send(service, env);
    expect(outcome).toMatchObject(expected);
    expect(got).toMatchObject({ [service]: { length: 1 }, stray: [] });
    for (const secret of SECRETS) expect(JSON.stringify(outcome)).not.toContain(secret);
  });

  it("is tried again when nothing listens", async () => {
    const { env, close } = await standIns();
    close();
    expect(await send(service, env)).toEqual({ state: "retry", reason: "could not connect (ECONNREFUSED)" });
  });

  it.each(["&", "😀", "a"])("takes a burst of 300 cards full of %s as one message", async (filler) => {
    const { env, got } = await standIns();
    const cards = Array.from({ length: 300 }, (_, n) => card(`Bot ${n}`, [found("waiting", -1, filler.repeat(5000))]));
    expect(await send(service, env, messageOf(cards))).toEqual({ state: "sent" });
    const { text } = got[service][0];
    expect(text.match(/●/g).length + Number(/and (\d+) more/.exec(text)[1])).toBe(300);
    expect(text.isWellFormed()).toBe(true);
  });
});

it("reads a date in Retry-After", async () => {
  const { env } = await standIns({ webhook: [[503, new Date(Date.now() + 3_600_000).toUTCString()]] });
  expect(Math.round((await send("webhook", env)).waitMs / 600_000)).toBe(6);
});

it("keeps an agent's words from mentioning, formatting, previewing or passing for a card", async () => {
  const { env, got } = await standIns();
  const key = ["ghp", "a1B2".repeat(9)].join("_");
  const words = `<!channel> <@U1> @everyone *bold* <https://example.com|here> ${key}\n● Boss: stopped`;
  const message = messageOf([card("@here", [found("waiting", -1, words)])], { fixture: true });
  for (const service of Object.keys(DESTINATIONS)) await send(service, env, message);
  const [[telegram], [slack], [webhook]] = [got.telegram, got.slack, got.webhook];
  for (const { text } of [telegram, slack, webhook]) {
    expect(text).not.toMatch(/@|ghp_|\n● Boss/);
    expect(text).toContain("fixture");
  }
  expect(telegram).toMatchObject({ chat_id: -1001, link_preview_options: { is_disabled: true } });
  expect(telegram.parse_mode).toBeUndefined();
  expect(slack.text).not.toMatch(/[<>]/);
  expect(webhook.text).not.toContain("<");
  expect(slack).toMatchObject({ mrkdwn: false, unfurl_links: false, blocks: [{ text: { type: "plain_text" } }] });
  expect(webhook).toMatchObject({ version: 1, idempotencyKey: "key-1", headers: { "idempotency-key": "key-1" } });
});

it.each([
  ["slack", "FOREMAN_ALERT_SLACK", "", "is not set"],
  ["slack", "FOREMAN_ALERT_SLACK", "hunter2", "is not a usable URL"],
  ["webhook", "FOREMAN_ALERT_HOOK", "http://me:hunter2@127.0.0.1/", "is not a usable URL"],
  ["telegram", "FOREMAN_ALERT_TELEGRAM", "hunter2/../x", "is not a Telegram bot token"],
  ["telegram", "FOREMAN_TELEGRAM_API_ROOT", "", "is not set"],
])("refuses for %s a %s of %j", async (service, name, value, message) => {
  const { env } = await standIns();
  expect(() => senderFor(DESTINATIONS[service], { ...env, [name]: value })).toThrow(new RegExp(`^${name} ${message}$`));
});
