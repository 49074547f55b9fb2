import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { contractLines } from "../../server/runs/messages.ts";
import { SECRET, answer, shop } from "../runs/rig.js";

const CONTRACT = {
  files: ["src/**/*.{js,ts}", "docs/", "app/[id]/(shop)", "./a b.md"],
  forbid: ["*.lock"],
  interfaces: ["parse(a, b): Date | null", "GET /dates"],
  constraints: ["Small, plain functions"],
  verify: "npm test | tail -n 5",
};
// oxfmt-ignore
const FLAGS = [
  "--files", "src/**/*.{js,ts}, docs/|app/[id]/(shop),", "--files", "./a b.md\r\ndocs/", "--forbid", "*.lock",
  "--interfaces", "parse(a, b): Date \\| null|GET /dates", "--constraints", "Small, plain functions",
  "--verify", " npm test | tail -n 5 ",
];
const ITEMS = Object.values(CONTRACT).flat();

test("is read as people type it, and shown by list and next", async () => {
  const { add, run, json } = shop();
  expect(await add("Dates", ...FLAGS)).toMatchObject(CONTRACT);
  expect(await json("spec", "next")).toMatchObject(CONTRACT);
  for (const command of ["list", "next"]) {
    const { stdout } = await run("spec", command);
    for (const item of ITEMS) expect(stdout).toContain(item);
  }
});

test("reaches the worker and the checker", async () => {
  const { add, work, verify, sent } = shop();
  await add("Dates", ...FLAGS);
  await verify(await work(1), (token) => answer(token));
  for (const item of ITEMS) for (const bot of ["ada", "checker"]) expect(sent(bot)[0]).toContain(`\n- ${item}\n`);
});

test("an entry without one is pinned by its other parts alone, and adds no line", async () => {
  const entry = await shop().json("spec", "add", "a", "--steps", "b");
  const asked = '{"description":"a","category":"functional","steps":["b"],"requires":[]}';
  expect(entry.pin).toBe(createHash("sha256").update(asked).digest("hex"));
  expect(contractLines(entry)).toBe("");
});

test.for(Object.keys(CONTRACT))("taking %s out by hand is noticed, and restore puts it back", async (key) => {
  const { add, editSpec, run, json } = shop();
  await add("Dates", ...FLAGS);
  editSpec(([entry]) => delete entry[key]);
  expect(await run("spec", "list")).toMatchObject({ code: 1, stderr: expect.stringContaining("its pin") });
  await run("spec", "restore");
  expect(await json("spec", "next")).toMatchObject(CONTRACT);
});

test("lasts through a pass and a reopening", async () => {
  const { add, finish, json } = shop();
  await add("Dates", ...FLAGS);
  expect(await finish(1)).toMatchObject({ ...CONTRACT, passes: true });
  expect(await json("spec", "fail", "1")).toMatchObject(CONTRACT);
});

test('supersede keeps what is not given, replaces what is, and drops what is ""', async () => {
  const { add, json } = shop();
  await add("Dates", ...FLAGS);
  const next = await json("spec", "supersede", "1", "--files", "lib", "--verify", "");
  const { verify: _, ...kept } = CONTRACT;
  expect(next).toMatchObject({ ...kept, files: ["lib"], description: "Dates", supersedes: 1 });
  expect(next).not.toHaveProperty("verify");
  expect((await json("spec", "list")).entries[0]).toMatchObject(CONTRACT);
});

test.for([
  [["--files", "/etc"], 2, "absolute"],
  [["--files", "{a,/etc}"], 2, "absolute"],
  [["--files", "C:\\src"], 2, "absolute"],
  [["--forbid", "~/a"], 2, "absolute"],
  [["--files", "a,../b"], 2, '".."'],
  [["--forbid", "a\\..\\b"], 2, '".."'],
  [["--files", "src,!src/gen"], 2, "goes in --forbid"],
  [["--files", "*.{js,ts"], 2, "without its pair"],
  [["--forbid", "*.@(js|ts)"], 2, "{a,b}"],
  [["--forbid", "*.{js|ts}"], 2, "{a,b}"],
  [["--forbid", "v{1..3}"], 2, "{a,b}"],
  [["--files", "*a*a*a*"], 2, "over 3 stars"],
  [["--files", "{a,b}".repeat(7)], 2, "over 100 alternatives"],
  [["--forbid", "a\u200b"], 2, "cannot be seen"],
  [["--files", ""], 2, "1 to 100"],
  [["--constraints", "a|".repeat(101)], 2, "1 to 100"],
  [["--verify", " "], 2, "is empty"],
  [["--verify", "a", "--verify", "b"], 2, "one command"],
  [["--verify", "a \u202eb"], 2, "cannot be seen"],
  ...["--files", "--forbid", "--interfaces", "--constraints", "--verify"].map((flag) => [
    [flag, SECRET],
    1,
    "a secret",
  ]),
])("turns down case %#", async ([flags, code, words]) => {
  const { run, specPath } = shop();
  const result = await run("spec", "add", "a", "--steps", "b", ...[flags].flat());
  expect(result).toMatchObject({ code, stderr: expect.stringContaining(words) });
  expect(result.stderr).not.toContain(SECRET);
  expect(existsSync(specPath)).toBe(false);
});
