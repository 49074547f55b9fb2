import { expect, it } from "vitest";
import { toEvent } from "../../server/sources/grok/entry.ts";

const PLACE = { id: "t1", thread: "a", path: "a.1.jsonl", line: 2, stored: "" };
const sends = (message, rest) => ({ kind: "send-message", message, ...rest });

it("knows when an approval was first seen expired", () => {
  const entry = sends({ type: "auto-review-approval", approval: { status: "expired" } });
  const stored = JSON.stringify({ id: "t1", seenAt: 1_800_000_000_000, entry });
  expect(toEvent(entry, { ...PLACE, stored }).expirySeenAt).toBe(1_800_000_000_000);
});

it.each([
  ["a time in seconds", sends({ content: "Hi" }, { timestampMs: 1_800_000_000 }), { at: null, text: "Hi" }],
  ["a time as text", sends({ content: "Hi" }, { timestampMs: "1800000000000" }), { at: null, text: "Hi" }],
  ["a message that is a list", sends([], { content: "Hi" }), { kind: "text", text: "Hi" }],
  ["a type that is a number", sends({ type: 7, content: "Hi" }), { kind: "text", text: "Hi" }],
  ["a part whose text is a number", sends({ content: ["Hi", { text: 7 }, { text: "you" }] }), { text: "Hi\nyou" }],
  ["a prompt that is a record", sends({ type: "widget", widget: { prompt: {}, title: "Pick" } }), { text: "Pick" }],
  ["an author with no id", sends({ content: "Hi" }, { author: { name: "B" } }), { author: { id: "a" } }],
  ["a sender that is text", { kind: "message", role: "user", fromAgent: "b" }, { by: "person", to: undefined }],
  ["a kind that is a list", { kind: ["notice"], text: "Hi" }, { kind: "unknown", text: "Hi" }],
  [
    "an approval that is text",
    sends({ type: "auto-review-approval", approval: "yes", ask: { status: "denied", action: "Push" } }),
    { kind: "approval", status: "dismissed", text: "Push" },
  ],
])("passes over %s and keeps the rest", (_, entry, event) => expect(toEvent(entry, PLACE)).toMatchObject(event));
