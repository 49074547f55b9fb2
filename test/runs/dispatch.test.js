import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { approval, person, widget } from "../../fixtures/entries.ts";
import { pinOf } from "../../server/spec/entry.ts";
import { SECRET, answer, expectRefusal, shop } from "./rig.js";

const grant = (bot, service, scopes, more) => ({
  bot,
  service,
  scopes,
  ref: `env:${service.toUpperCase()}_LOGIN`,
  grantedAt: "2020-01-01T00:00:00.000Z",
  ...more,
});
const grants = [
  grant("Ada", "github", ["read", "publish"]),
  grant("Ada", "stripe", ["read"], { expiresAt: "2021-01-01T00:00:00.000Z" }),
  grant("Bo", "slack", ["post"]),
];
const granted = (state) => shop({ files: { "data/grants.json": { version: 1, grants } }, ...state });
const card = (status) => approval(Date.now() - 1000, "Pay the invoice", "pay", status);
const asks = (service, scope) => ["Ada", "Write", "--no-spec", "--service", service, "--scope", scope];

describe("refused even with --approve", () => {
  test.for([
    ["neither --spec nor --no-spec", ["Ada", "Write"], "either --spec ID or --no-spec"],
    ["both", ["Ada", "Write", "--spec", "1", "--no-spec"], "either"],
    ["both, the other way round", ["Ada", "Write", "--no-spec", "--spec", "1"], "either"],
    ["an entry that does not exist", ["Ada", "Write", "--spec", "9"], "no spec entry 9"],
    ["a superseded entry", ["Ada", "Write", "--spec", "1"], "superseded by entry 2"],
    ["an unknown bot", ["Adda", "Write", "--no-spec"], 'Did you mean "Ada"'],
    ["a blank name", [" ", "Write", "--no-spec"], "there is no bot"],
    ["a group", ["Floor", "Write", "--no-spec"], "there is no bot"],
    ["a bot that is not applied yet", ["Absent", "Write", "--no-spec"], "sync apply"],
    ["another bot's grant", asks("slack", "post"), "no grant for slack"],
    ["the wrong scope", asks("github", "admin"), "not the scope admin"],
    ["an expired grant", asks("stripe", "read"), "expired"],
    ["a message too long for gbot", ["Ada", "字".repeat(50_000), "--no-spec"], "argument limit"],
  ])("%s", async ([, args, reason]) => {
    const { run, add, sends, rows } = granted();
    await add();
    await run("spec", "supersede", "1", "New");
    expectRefusal(await run("dispatch", ...[args].flat(), "--approve"), reason);
    expect([sends(), await rows("run-started"), await rows("spec-waived")]).toEqual([0, [], []]);
  });

  test("a name that two bots share, though an id will do", async () => {
    const { run, account, sent } = shop();
    account.agents.push({ id: "twin", name: "bo", isGroup: false, memberIds: [] });
    expectRefusal(await run("dispatch", "Bo", "Write", "--no-spec"), /ambiguous\n {2}bo\n {2}twin/);
    await run("dispatch", "twin", "Write", "--no-spec");
    expect([sent("bo").length, sent("twin").length]).toEqual([0, 1]);
  });
});

describe("refused until --approve", () => {
  const write = ["Ada", "Write", "--no-spec"];
  test.for([
    ["an irreversible task", {}, ["Ada", "Delete the old branches", "--no-spec"], "reads as irreversible"],
    ["a scope that the gate holds", {}, asks("github", "publish"), "The gate holds it"],
    ["an open approval card", { threads: { ada: [card("pending")] } }, write, "Pay the invoice"],
    ["an unread chat", { faults: [{ kind: "asleep", method: "getAgentTranscriptTail" }] }, write, "could not be read"],
  ])("%s", async ([, state, args, reason]) => {
    const { run, json, sends } = granted(state);
    expectRefusal(await run("dispatch", ...[args].flat()), reason);
    expect(sends()).toBe(0);
    const sent = await json("dispatch", ...[args].flat(), "--approve");
    expect([sent.code, sent.state, sends()]).toEqual([0, "sent", 1]);
    expect((await json("run", "show", sent.run)).approved).toEqual([expect.stringContaining(reason)]);
  });
});

test("the gate holds a scope for each of two bots that share a declared name", async () => {
  const agents = ["one", "two"].map((id) => ({ id, name: "Ada", isGroup: false, memberIds: [] }));
  const { run, sends } = granted({ agents });
  expectRefusal(await run("dispatch", "two", ...asks("github", "publish").slice(1)), "The gate holds it");
  expect(sends()).toBe(0);
});

test.for([
  ["a ban on deleting", [], "Never delete anything", []],
  ["a card that was decided", [card("approved")], "Write", []],
  ["a card that the person has passed over", [card("pending"), person(Date.now(), "Later")], "Write", []],
  ["an open question", [widget(Date.now(), "Which one?", ["a"])], "Write", [expect.stringContaining("Which one?")]],
])("%s needs no --approve", async ([, ada, task, warnings]) => {
  const { json } = shop({ threads: { ada } });
  expect(await json("dispatch", "ada", task, "--no-spec")).toMatchObject({ code: 0, warnings });
});

test.for([
  ["a blank task", ["Ada", " ", "--no-spec"]],
  ["--service alone", ["Ada", "Write", "--no-spec", "--service", "github"]],
  ["an id that is none", ["Ada", "Write", "--spec", "one"]],
])("%s cannot run", async ([, args]) => {
  const { run, sends } = shop();
  expect([(await run("dispatch", ...[args].flat())).code, sends()]).toEqual([2, 0]);
});

test("each answer of the gate is a row, and only --no-spec is a waiver", async () => {
  const { run, json, add, rows } = granted();
  await add();
  const { run: id } = await json("dispatch", ...asks("GitHub", "read"));
  await run("dispatch", ...asks("github", "publish"));
  await run("dispatch", ...asks("github", "admin"));
  await json("dispatch", "Ada", "Write", "--spec", "1");
  expect((await rows("gate")).map(({ verdict }) => verdict)).toEqual(["allowed", "held", "denied"]);
  expect(await rows("spec-waived")).toMatchObject([{ run: id, name: "Ada" }]);
});

test("the message has the marker, the task, the entry, and the bot's live grants without their references", async () => {
  const { add, work, sent } = granted();
  await add();
  const id = await work(1);
  const [message] = sent("ada");
  expect(message.split("\n\n").slice(0, 2)).toEqual([`run: ${id}`, "Write the notes"]);
  expect(message).toContain("Spec entry 1: The notes exist\n1. They name each change\n2. They are short");
  expect(message).toMatch(/granted: github \(read, publish\)\.[^]*Ask me before .*publish/);
  expect(message).not.toMatch(/env:|LOGIN|stripe|slack/);
});

test("the bot is sent nothing of an entry that `spec list` would hide", async () => {
  const asked = { description: "No\0tes\u{e0041}", category: "fix", steps: ["\u001b[8mShort"], requires: [] };
  const entry = { id: 1, ...asked, pin: pinOf(asked), passes: false, passedAt: null, evidence: null };
  const { work, sent } = shop({ files: { "spec.json": { version: 1, entries: [entry] } } });
  await work(1);
  expect(sent("ada")[0]).toContain("Spec entry 1: Notes\n1. Short");
});

describe.for(["0.2", "0.3", "0.4"])("gbot %s", (dialect) => {
  test.for(["--json", "--help", "-x --gateway -- y", "a\n\nb 'c' \"d\" $(e) `f` \\ 字 👩‍🔧"])(
    "carries %j as it is, and brings the verdict back",
    async (task) => {
      const { json, sent, verify } = shop({ dialect });
      const { run } = await json("dispatch", "--no-spec", "--", "Ada", task);
      expect(sent("ada")).toEqual([expect.stringContaining(`run: ${run}\n\n${task}\n\n`)]);
      expect((await verify(run, (token) => answer(token))).verdict).toBe("approve");
    },
  );
});

test("a secret in a task reaches its bot, and no row, blob, output or checker", async () => {
  const { run, json, verify, sent, ledger, sends } = shop();
  const args = ["dispatch", "Ada", `Delete the old branches with ${SECRET}`, "--no-spec"];
  const refusal = await run(...args);
  const result = await json(...args, "--approve");
  const outputs = [refusal, result, await verify(result.run, (token) => answer(token))];
  outputs.push(await run("run", "list"), await run("run", "show", result.run));
  const blobs = join(ledger.dataDir, "blobs");
  const files = [ledger.path, ...readdirSync(blobs).map((name) => join(blobs, name))];
  expect([sends(), sent("ada")[0]]).toEqual([2, expect.stringContaining(SECRET)]);
  const seen = [JSON.stringify(outputs), ...sent("checker"), ...files.map((path) => readFileSync(path, "utf8"))];
  expect(seen.join()).not.toContain(SECRET.slice(4, 20));
});

test("a long irreversible task makes a small row", async () => {
  const { json, rows } = shop();
  const task = Array.from({ length: 400 }, (_, index) => `Delete the table number ${index}.`).join("\n");
  await json("dispatch", "Ada", task, "--no-spec", "--approve");
  const [row] = await rows("run-started");
  expect(row.approved.at(-1)).toContain("395 more sentences");
  expect(JSON.stringify(row).length).toBeLessThan(2000);
});
