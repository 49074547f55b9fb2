import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { threadFile } from "../../server/sources/capture.ts";
import { toEvent } from "../../server/sources/grok/entry.ts";
import { writeCapture } from "../../server/sources/write-capture.ts";
import { question, sent } from "../support/night.js";

const TYPED = ["sword", "fish"].join("");
const eventOf = (entry) =>
  toEvent(entry, { id: "t", thread: "a", path: "a.jsonl", line: 1, stored: JSON.stringify({ entry }) });

function captured(entry) {
  const dir = mkdtempSync(join(tmpdir(), "foreman-capture-"));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  const roster = [{ id: "a", name: "Ada", kind: "bot", members: [], profile: {} }];
  writeCapture(dir, { roster, threads: new Map([["a", { events: [eventOf(entry)], path: "a.jsonl" }]]) }, 0);
  return JSON.parse(readFileSync(threadFile(dir, "a"), "utf8")).transcript.entries[0];
}

test.for([
  ["a password", { type: "widget", widget: { prompt: "Password for the DB?" } }, { respondedValue: TYPED }],
  ["a code", { type: "widget", widget: { prompt: "What is the 2FA code?" } }, { respondedValue: TYPED }],
  ["a labelled field", { type: "user-form" }, { formResolution: { values: [{ label: "Password", value: TYPED }] } }],
  ["a cancelled form", { type: "user-form" }, { formResolution: { status: "cancelled", values: { f1: TYPED } } }],
  ["a secret", { type: "secret-request" }, { secretProvided: TYPED }],
])("a capture drops what was typed for %s, and keeps the card's status", ([, message, answer]) => {
  const entry = sent(9, message, answer);
  const saved = captured(entry);
  expect(JSON.stringify(saved)).not.toContain(TYPED);
  expect(eventOf(saved).status).toBe(eventOf(entry).status);
});

test("a capture keeps the answer to an ordinary question", () => {
  expect(captured(question(9, { respondedValue: "Acme" })).respondedValue).toBe("Acme");
});
