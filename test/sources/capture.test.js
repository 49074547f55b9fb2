import { readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { demoAccount } from "../../fixtures/demo/account.ts";
import { approval, person, says, widget } from "../../fixtures/entries.ts";
import { writeCapture } from "../../server/sources/write-capture.ts";
import { put, scratch } from "../support/scratch.js";
import { accountOf, appRig, at, bot, captureRig, foremanOn, isoAt, numbered } from "./rig.js";

const question = widget(at(-5), "Which branch?", ["main"]);
const request = person(at(-5), "Check the build.");
const TOKEN = ["ghp", "aB3dE6gH9jK2mN5pQ8sT1vW4yZ7bC0eF3hJ6"].join("_");

const filesIn = (dir) =>
  readdirSync(dir, { recursive: true })
    .filter((name) => statSync(join(dir, name)).isFile())
    .toSorted((a, b) => a.localeCompare(b));

/** Another person's foreman, days later. */
const recheck = async (path) => (await foremanOn([{ spec: { kind: "capture", path } }])).look(9999);

/** What the app showed at each of the given minutes, captured at the last. */
async function capture(steps, dir = join(scratch(), "capture")) {
  const { look } = await foremanOn([appRig()]);
  let view;
  for (const [minutes, account] of steps) view = await look(minutes, account);
  writeCapture(dir, view.observation, view.now);
  return { dir, view };
}

const findings = ({ shift: { shift, cards, notes, incidents } }) =>
  JSON.parse(
    JSON.stringify({ shift, cards, notes, incidents }, (key, value) => (["path", "line"].includes(key) ? 0 : value)),
  );

const only = (thread) => accountOf({ a: thread });

it.each(
  Object.entries({
    "the demo night": [[0, demoAccount(at(0))]],
    "a stale source": [[0, only([request])], [60]],
    "a gap": [
      [0, only(numbered(1, 10))],
      [6, only(numbered(1, 300))],
    ],
    "a card answered later": [
      [0, only([question])],
      [60, only([{ ...question, respondedValue: "main" }])],
    ],
    "a chat that is behind": [[60, { agents: [bot("a", { lastActivityAt: at(9) })], threads: { a: [request] } }]],
  }),
)("gives the same findings for %s", async (_, steps) => {
  const { dir, view } = await capture(steps);
  expect(findings(await recheck(dir))).toEqual(findings(view));
});

it("keeps fixture data labelled, and an unread thread unknown", async () => {
  const { dir, view } = await capture([[0, only(null)]]);
  expect(writeCapture(dir, { ...view.observation, fixture: true }, view.now)).toEqual({ threads: 0, unread: 1 });
  expect((await recheck(dir)).shift).toMatchObject({ shift: { fixture: true }, cards: [{ state: "unknown" }] });
});

it.each([
  ["whole", TOKEN],
  ["split by an escape", `${TOKEN.slice(0, 9)}\u001B[0m${TOKEN.slice(9)}`],
  ["split by a character of no width", `${TOKEN.slice(0, 9)}\u200B${TOKEN.slice(9)}`],
])("writes no secret that is %s, wherever it lies", async (_, secret) => {
  const entries = [
    says(at(-9), `Use ${secret} for it.`, { id: `${secret} 1` }),
    says(at(-8), "See the log.", { id: `${secret} 2`, extra: [{ [secret]: secret }] }),
    approval(at(-7), "Push the tag", `git push https://${secret}@example.com/a.git`),
  ];
  const agents = [bot(secret, { name: `Scout ${secret}`, description: `Sign in with ${secret}.` })];
  const { dir } = await capture([[0, { agents, threads: { [secret]: entries } }]]);
  for (const name of filesIn(dir)) {
    expect(name + readFileSync(join(dir, name), "utf8")).not.toContain(TOKEN.slice(12, 24));
    expect(statSync(join(dir, name)).mode & 0o077).toBe(0);
  }
  const { shift, ids } = await recheck(dir);
  expect(shift.cards).toMatchObject([{ state: "waiting" }]);
  expect(ids(shift.cards[0].id)).toHaveLength(3);
});

it("keeps odd ids inside its folder, and apart", async () => {
  const ids = ["../../out", "a/b", "a\\b", "..", "__proto__", "auth0|1", "é", "a\nb", "a\0b", "x".repeat(300)];
  const root = scratch();
  const account = accountOf(Object.fromEntries(ids.map((id) => [id, [question]])));
  const { dir } = await capture([[0, account]], join(root, "in", "here"));
  expect(filesIn(root).filter((name) => !/^in\/here\/(?:threads\/)?[^/]+\.json$/.test(name))).toEqual([]);
  expect((await recheck(dir)).shift.cards.map(({ state }) => state)).toEqual(ids.map(() => "waiting"));
});

it("replaces an earlier capture whole, and nothing else", async () => {
  const { dir } = await capture([[0, accountOf({ a: [question], b: [question] })]]);
  await capture([[1, only([question])]], dir);
  expect(filesIn(dir)).toEqual(["bots.json", "capture.json", "groups.json", "threads/a.json"]);
  expect((await recheck(dir)).shift.shift.to).toBe(isoAt(1));
  await expect(capture([[0, only([])]], scratch({ "notes.txt": "mine" }))).rejects.toThrow("is no capture");
});

it.each([
  ["a byte-order mark", (text) => `\uFEFF${text}`],
  ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ["UTF-16", (text) => Buffer.from(`\uFEFF${text}`, "utf16le")],
])("reads one that was saved by hand with %s", async (_, save) => {
  const dir = captureRig().set(accountOf({ "Büro 1": [question] }));
  for (const name of filesIn(dir)) put(join(dir, name), save(readFileSync(join(dir, name), "utf8")));
  expect((await recheck(dir)).states).toEqual({ "Büro 1": "waiting" });
});

it.each(["2026-12-15 03:00:00+01:00", "2026-12-15T03:00:00+0100"])("takes %s for its time", async (capturedAt) => {
  const dir = captureRig().set(only([question]));
  put(join(dir, "capture.json"), { version: 1, capturedAt });
  expect((await recheck(dir)).shift.shift.to).toBe(isoAt(0));
});

it.each([
  [{}, /holds no bots\.json/],
  [{ "bots.json": "" }, /bots\.json is empty/],
  [{ "bots.json": [{ name: "Scout" }] }, /bots\.json has an unexpected shape at \[0\]\.id/],
  [{ "bots.json": [], "capture.json": { version: 2 } }, /format version 2/],
])("says what is wrong with %j", async (files, error) => {
  expect((await recheck(scratch(files))).source).toMatchObject({
    status: "failed",
    error: expect.stringMatching(error),
  });
});
