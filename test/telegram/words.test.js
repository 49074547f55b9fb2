import fc from "fast-check";
import { expect, test } from "vitest";
import { loadConfig } from "../../server/config/load.ts";
import { gatePost, inert, listText } from "../../server/telegram/words.ts";
import { scratch } from "../support/scratch.js";

/** As TDLib finds them. */
const TAPPABLE = /(?<![\p{L}\p{N}_/<>])\/\w{1,64}(?![\w/<>])|@\w/u;
const piece = fc.constantFrom("/", "cancel", "@", " ", "\n", "\u200b", "\x1b[0m", "é", "_", ".", "x".repeat(900));
const text = fc.array(piece, { maxLength: 12 }).map((pieces) => pieces.join(""));
const texts = fc.array(text, { maxLength: 6 });
const SEEDED = { seed: 8, numRuns: 200 };

test("whatever an agent writes, a gate fits, has nothing to tap, and leaves out no caution", () => {
  const holds = (request, reason, body, questions, cautions) => {
    const view = { id: "w-1", name: "feature", phase: "plan", request, reason };
    const gate = {
      id: "a",
      kind: "approval",
      text: body,
      questions,
      cautions: [...cautions, "The last"],
      troubles: [],
    };
    const post = gatePost(view, gate);
    expect(post.text.length).toBeLessThan(3950);
    expect(post.text).not.toMatch(TAPPABLE);
    expect([post, ...post.attachments].map((each) => each.text).join()).toContain("The last");
  };
  fc.assert(fc.property(text, text, text, texts, texts, holds), SEEDED);
});

test("paths and links stay as they are", () => {
  const words = "See specs/001-a/spec.md and https://example.com/a";
  expect(inert(words)).toBe(words);
});

test("a long list has the live ones first, and counts the rest", () => {
  const row = (_, at) => ({
    id: `w-${at}`,
    name: "feature",
    request: "r",
    phase: "p",
    status: at ? "done" : "waiting",
  });
  expect(listText(Array.from({ length: 40 }, row))).toMatch(/^w-0 [^]*w-39 [^]*… and 25 more\.$/);
});

const configOf = (telegram) =>
  loadConfig(scratch({ "foreman.config.json": { telegram: { tokenEnv: "FOREMAN_ALERT_BOT", ...telegram } } }));

test("ids may be quoted", () => {
  expect(configOf({ chatId: "-1001", users: ["11", 12] }).telegram).toMatchObject({ chatId: -1001, users: [11, 12] });
});

test.each([
  [{ users: ["@hunter2"] }, /a user's number/],
  [{ users: [-5] }, /a user's number/],
  [{ users: [true] }, /a user's number/],
  [{ chatId: "@hunter2" }, /a chat's number/],
  [{ tokenEnv: "hunter2" }, /begins with FOREMAN_ALERT_/],
  [{ token: "hunter2" }, /not one of: tokenEnv/],
])("the config refuses %j, and does not quote it", (telegram, words) => {
  expect(() => configOf(telegram)).toThrow(words);
  expect(() => configOf(telegram)).not.toThrow(/hunter2/);
});
