import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import * as z from "zod";
import { loadConfig } from "../../server/config/load.ts";
import { configSchema } from "../../server/config/schema.ts";
import { crewSchema } from "../../server/crews/schema.ts";
import { ForemanError } from "../../server/errors.ts";
import { scratch } from "../support/scratch.js";

const BROKEN = fileURLToPath(new URL("../../fixtures/broken/config", import.meta.url));
const DEFAULTS = {
  stallMinutes: 20,
  silentHours: 12,
  loopSimilarity: 0.9,
  pingPongMessages: 12,
  handoffMinutes: 30,
  routineGraceMinutes: 90,
  shiftHours: 24,
  port: 8788,
  timezone: "UTC",
  ignore: [],
  bots: {},
};

const load = (content) => loadConfig(scratch({ "foreman.config.json": content }));

function problemsOf(content) {
  try {
    load(content);
    return [];
  } catch (error) {
    if (!(error instanceof ForemanError)) throw error;
    return error.message.split("\n");
  }
}

test("no workspace and no file give the defaults", () => {
  expect([loadConfig(undefined), loadConfig(scratch())]).toEqual([DEFAULTS, DEFAULTS]);
});

test.each([
  ["", {}],
  ["// nothing yet\n", {}],
  ['{ "$schema": "x", "version": 1 }', {}],
  ['\uFEFF{\r\n  "port": 0, /* any */\r\n  "stallMinutes": 0.5,\r\n}', { port: 0, stallMinutes: 0.5 }],
  [Buffer.from('\uFEFF{ "shiftHours": 744 }', "utf16le"), { shiftHours: 744 }],
  ['{ "timezone": "Asia/Tokyo", "ignore": ["loop"] }', { timezone: "Asia/Tokyo", ignore: ["loop"] }],
  ['{ "bots": { "Scout": { "ignore": ["stall"] } } }', { bots: { Scout: { thresholds: {}, ignore: ["stall"] } } }],
])("reads %j", (content, expected) => {
  expect(load(content)).toEqual({ ...DEFAULTS, ...expected });
});

test("a source's path counts from the workspace", () => {
  const root = scratch({ "foreman.config.json": { sources: ["gbot", "capture:night"] } });
  expect(loadConfig(root).sources).toEqual([{ kind: "gbot" }, { kind: "capture", path: join(root, "night") }]);
});

const fixtures = {
  "duplicate-key.json": '3:3: "port" is set twice.',
  "missing-comma.json": "3:3: A comma is missing",
  "mistyped-key.json": '2:3: Unknown key "stall_minutes". Did you mean "stallMinutes"?',
  "port-out-of-range.json": '2:11: "port" has to be at most 65535.',
  "source-names-a-program.json": "2:15: The source gbot takes no path",
  "unknown-timezone.json": '2:15: "timezone" names no known time zone: "Europe/Berln". Did you mean "Europe/Berlin"?',
};
test.each(readdirSync(BROKEN))("refuses %s", (name) => {
  const expected = expect.stringContaining(`foreman.config.json:${fixtures[name]}`);
  expect(problemsOf(readFileSync(join(BROKEN, name)))).toEqual([expected]);
});

test.each([
  ["has to be a set of keys", "[]"],
  ["has no value", "null"],
  ['has to be a number, not the text "20"', '{ "stallMinutes": "20" }'],
  ["has to be more than 0", '{ "silentHours": 0 }'],
  ["has to be at most 1", '{ "loopSimilarity": 90 }'],
  ["has to be at most 744", '{ "shiftHours": 745 }'],
  ["Update foreman", '{ "version": 2 }'],
  ["is empty", '{ "sources": [] }'],
  ["abbreviation", '{ "timezone": "EST" }'],
  ['Did you mean "loop"?', '{ "bots": { "Scout": { "ignore": ["loops"] } } }'],
  ["straight double quotes", "{ “port”: 1 }"],
  ["backslash", String.raw`{ "sources": ["app:C:\Users"] }`],
  ["32 levels", "[".repeat(100_000)],
  ["1 MiB", " ".repeat(2 ** 20 + 1)],
])("%#: %s", (message, content) => {
  expect(problemsOf(content)).toEqual([expect.stringContaining(message)]);
});

test("lists every problem at once, in reading order", () => {
  const problems = problemsOf('{\n"sources": ["ap"],\n"prot": 1,\n"port": 1,\n"port": -1\n}');
  expect(problems.map((line) => line.split(":").slice(1, 3).join(":"))).toEqual(["2:13", "3:1", "5:1", "5:9"]);
});

test.each([configSchema, crewSchema])("schema %# converts to JSON Schema, with every key described", (schema) => {
  const { properties } = z.toJSONSchema(schema, { io: "input" });
  expect(Object.keys(properties).filter((key) => !properties[key].description)).toEqual([]);
});
