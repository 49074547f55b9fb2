import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { describe, expect, onTestFinished, test } from "vitest";
import { getBlob, putBlob } from "../../server/ledger/blobs.ts";
import { effectEntry, unsettledEffects } from "../../server/ledger/effects.ts";
import { REQUIRE } from "../../scripts/support/import-source.mjs";
import { Ledger } from "../../server/ledger/ledger.ts";
import { verify } from "../../server/ledger/verify.ts";
import { ROOT } from "../support/bin.js";
import { scratch } from "../support/scratch.js";

const note = (name) => ({ type: "note", name });
const namesIn = async (ledger) => (await ledger.rows()).map(({ name, type }) => name ?? type);
const edit = (path, change) => writeFileSync(path, change(readFileSync(path, "utf8")));

async function ledgerOf(...names) {
  const ledger = new Ledger(join(scratch(), "data"));
  if (names.length > 0) await ledger.append(...names.map(note));
  return ledger;
}

/** Leaves only the first `length` bytes of one more row, and the head file as it was. */
async function crash(ledger, length) {
  const [head, { size }] = [readFileSync(ledger.headPath), statSync(ledger.path)];
  await ledger.append(note("é"));
  writeFileSync(ledger.headPath, head);
  writeFileSync(ledger.path, readFileSync(ledger.path).subarray(0, size + length));
}

/** Gives a function that runs `code` in a process of its own, with `Ledger`, `withLock` and `args` at hand. */
function program(code) {
  const contents = `import { Ledger } from "./server/ledger/ledger.ts"; import { withLock } from "./server/files/lock.ts";
    const args = process.argv.slice(2); ${code}`;
  const outfile = join(scratch(), "program.mjs");
  buildSync({
    stdin: { contents, resolveDir: ROOT },
    outfile,
    bundle: true,
    platform: "node",
    format: "esm",
    banner: REQUIRE,
    external: ["fs-native-extensions"],
  });
  return (...args) => {
    const env = { NODE_PATH: join(ROOT, "node_modules") };
    const child = spawn(process.execPath, [outfile, ...args], { env, stdio: ["pipe", "pipe", "inherit"] });
    onTestFinished(() => void child.kill("SIGKILL"));
    return child;
  };
}

test("eight processes appending at once leave one unbroken chain, which never looks broken meanwhile", async () => {
  const ledger = await ledgerOf();
  const start = program(`console.log("ready"); for await (const _ of process.stdin);
    for (let count = 0; count < 25; count++) await new Ledger(args[0]).append({ type: "note", name: args[1], count });`);
  const writers = "abcdefgh".split("").map((name) => ({ name, child: start(ledger.dataDir, name) }));
  await Promise.all(writers.map(({ child }) => once(child.stdout, "data")));
  const exits = Promise.all(writers.map(({ child }) => once(child, "exit")));
  for (const { child } of writers) child.stdin.end();
  while (writers.some(({ child }) => child.exitCode === null)) {
    expect((await verify(ledger)).status).toBe("intact");
    await new Promise((resolve) => setTimeout(resolve, 5));
  }
  expect((await exits).map(([code]) => code)).toEqual(writers.map(() => 0));
  const rows = await ledger.rows();
  for (const { name } of writers)
    expect(rows.filter((row) => row.name === name).map(({ count }) => count)).toEqual([...Array(25).keys()]);
});

test("an append waits for the lock's holder, and goes on once that is killed", async () => {
  const ledger = await ledgerOf("a");
  const holder = program(`await withLock(args[0], { waitMs: 0, holder: "" }, async () => {
    console.log("held"); for await (const _ of process.stdin); });`)(join(ledger.dataDir, "audit.lock"));
  await once(holder.stdout, "data");
  const appended = ledger.append(note("b"));
  expect(await namesIn(ledger)).toEqual(["a"]);
  holder.kill("SIGKILL");
  await appended;
  expect(await namesIn(ledger)).toEqual(["a", "b"]);
});

describe("after a crash", () => {
  test("at every byte of a row, the torn part is set aside and work goes on", async () => {
    const ledger = await ledgerOf("a");
    const saved = [ledger.path, ledger.headPath].map((path) => [path, readFileSync(path)]);
    await crash(ledger, Infinity);
    const whole = readFileSync(ledger.path);
    for (let end = saved[0][1].length + 1; end < whole.length - 1; end++) {
      writeFileSync(...saved[1]);
      writeFileSync(ledger.path, whole.subarray(0, end));
      expect(await verify(ledger)).toMatchObject({ status: "torn", ok: true, row: 2, rows: 1 });
      await ledger.append(note("b"));
      expect(await namesIn(ledger)).toEqual(["a", "torn-row", "b"]);
      const { blob } = (await ledger.rows())[1];
      expect(getBlob(ledger.dataDir, blob)).toBe(whole.subarray(saved[0][1].length, end).toString());
    }
  });

  test.for([
    ["before the line end", (text) => text.trimEnd()],
    ["between the row and the head", (text) => text],
  ])("%s, the row counts", async ([, change]) => {
    const ledger = await ledgerOf("a");
    await crash(ledger, Infinity);
    edit(ledger.path, change);
    expect(await verify(ledger)).toMatchObject({ status: "intact", rows: 2 });
    await ledger.append(note("b"));
    expect(await namesIn(ledger)).toEqual(["a", "é", "b"]);
  });
});

const LAST_LINE = /[^\n]*\n$/;
test.for([
  ["an edit in the middle", ({ path }) => edit(path, (text) => text.replace('"name":"b"', '"name":"x"')), 2],
  ["an edit of the last row", ({ path }) => edit(path, (text) => text.replace('"name":"c"', '"name":"x"')), 3],
  ["a cut tail", ({ path }) => edit(path, (text) => text.replace(LAST_LINE, "")), 3],
  ["a cut inside the last row", ({ path }) => edit(path, (text) => text.slice(0, -9)), 3],
  ["a copy of the last row", ({ path }) => edit(path, (text) => text + LAST_LINE.exec(text)[0]), 4],
  ["a line of other text", ({ path }) => appendFileSync(path, "hello\n"), 4],
  ["a deleted ledger", ({ path }) => rmSync(path), 1],
  ["a deleted head file", ({ headPath }) => rmSync(headPath), 4],
  ["an emptied head file", ({ headPath }) => writeFileSync(headPath, ""), 4],
  ["a garbled head file", ({ headPath }) => writeFileSync(headPath, "{\0é"), 4],
  ["an edited head file", ({ headPath }) => edit(headPath, (text) => text.replace('"seq": 3', '"seq": 2')), 2],
])("appending never hides %s", async ([, tamper, row]) => {
  const ledger = await ledgerOf("a", "b", "c");
  tamper(ledger);
  expect(await verify(ledger)).toMatchObject({ status: "broken", ok: false, head: null, row });
  await ledger.append(note("d")).catch((error) => error);
  expect(await verify(ledger)).toMatchObject({ status: "broken", row });
  await expect(ledger.rows()).rejects.toMatchObject({
    exitCode: 1,
    message: expect.stringContaining(`row ${String(row)}`),
  });
});

test.for([
  ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ["a byte-order mark", (text) => `\ufeff${text}`],
  ["blank lines", (text) => `\n${text.replaceAll("\n", " \n\n")}`],
  ["no last line end", (text) => text.trimEnd()],
  ["UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
])("a ledger saved with %s holds, and goes on", async ([, save]) => {
  const ledger = await ledgerOf("a", "Zoë");
  const before = await verify(ledger);
  edit(ledger.path, save);
  expect(await verify(ledger)).toEqual(before);
  await ledger.append(note("c"));
  expect(await namesIn(ledger)).toEqual(["a", "Zoë", "c"]);
});

test("work goes on after a very long row", async () => {
  const ledger = await ledgerOf("x ".repeat(20_000));
  await ledger.append(note("b"));
  expect(await verify(ledger)).toMatchObject({ status: "intact", rows: 2 });
});

test("only a noted head shows that the ledger was replaced whole", async () => {
  const ledger = await ledgerOf("a");
  const { head } = await verify(ledger);
  await ledger.append(note("b"));
  expect((await verify(ledger, head.slice(0, 12))).ok).toBe(true);
  for (const path of [ledger.path, ledger.headPath]) rmSync(path);
  await ledger.append(note("forged"));
  expect([(await verify(ledger)).ok, (await verify(ledger, head)).ok]).toEqual([true, false]);
});

test("rows hold no secret but keep ids and hashes, and every file is its owner's only", async () => {
  const ledger = await ledgerOf("a");
  const secret = ["ghp", "a1B2".repeat(9)].join("_");
  const kept = { id: "3f0c9a52-7d1e-4b6a-9c35-e81f2a4d7b60", blob: putBlob(ledger.dataDir, secret) };
  await ledger.append({ type: "note", reason: `it said ${secret}`, more: [{ password: "plum-tree" }], ...kept });
  expect(readFileSync(ledger.path, "utf8")).not.toMatch(new RegExp(`${secret}|plum-tree`));
  expect((await ledger.rows())[1]).toMatchObject(kept);
  for (const path of [ledger.path, ledger.headPath, join(ledger.dataDir, "blobs", `${kept.blob}.json`)])
    expect(statSync(path).mode & 0o777).toBe(0o600);
});

test.for([
  ["edited", (path) => edit(path, (text) => text.replace("Pay", "Owe")), "is not what the ledger names"],
  ["cut", (path) => edit(path, (text) => text.slice(0, 9)), "is not valid JSON"],
  ["deleted", rmSync, "is gone"],
])("a blob that was %s is refused, and found at its row", async ([, tamper, words]) => {
  const ledger = await ledgerOf("a");
  const blob = putBlob(ledger.dataDir, { text: "Pay" });
  await ledger.append({ type: "note", blob });
  expect(getBlob(ledger.dataDir, blob)).toEqual({ text: "Pay" });
  tamper(join(ledger.dataDir, "blobs", `${blob}.json`));
  expect(() => getBlob(ledger.dataDir, blob)).toThrow(words);
  expect(await verify(ledger)).toMatchObject({ status: "broken", row: 2, reason: expect.stringContaining(words) });
});

test("an effect is unsettled until a row says done or failed", async () => {
  const ledger = await ledgerOf("a");
  const step = ([effect, state]) => effectEntry({ effect, state, action: "create", kind: "bot", name: "A", blob: "b" });
  const ends = Object.entries({ 1: "done", 2: "failed", 3: "uncertain" });
  await ledger.append(..."1234".split("").map((effect) => step([effect, "executing"])));
  await ledger.append(...ends.map(step));
  const rows = await ledger.rows();
  expect(unsettledEffects(rows)).toMatchObject([
    { effect: "3", state: "uncertain", startedAt: Date.parse(rows[3].at) },
    { effect: "4", state: "executing" },
  ]);
});
