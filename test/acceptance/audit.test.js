import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Ledger } from "../../server/ledger/ledger.ts";
import { workspace } from "../support/bin.js";

async function withRows(name = "Ada") {
  const place = workspace();
  const ledger = new Ledger(join(place.dir, "data"));
  const effect = { type: "effect", action: "create", kind: "bot", name: "Bo" };
  await ledger.append(
    { type: "adopted", kind: "bot", name, id: "a1" },
    { ...effect, state: "executing" },
    { ...effect, state: "failed", reason: "the host ignored it" },
  );
  return { ...place, ledger };
}

test("lists the rows, with nothing that a terminal obeys", async () => {
  const { run } = await withRows("A\x1b[2Jd\x9b2Ja");
  const [text, json] = await Promise.all([run("audit"), run("audit", "--json")]);
  expect(text.stdout.replace(/\d{4}-\S+Z/g, "TIME").split("\n")).toEqual([
    "1  TIME  adopted bot Ada id=a1",
    "2  TIME  effect create bot Bo executing",
    "3  TIME  effect create bot Bo failed · the host ignored it",
    "",
    "3 of 3 rows.",
    "",
  ]);
  expect(JSON.parse(json.stdout)).toMatchObject({ version: 1, status: "intact", rows: [{ name: "Ada" }, {}, {}] });
});

test.for([
  ["--type effect --bot bo --state Failed --since 1h", [3]],
  ["--limit 2", [2, 3]],
  ["--now 2020-01-01T00:00:00Z", []],
])("filters by %s", async ([flags, rows]) => {
  const place = await withRows();
  expect((await place.json("audit", ...flags.split(" "))).rows.map(({ seq }) => seq)).toEqual(rows);
});

test.for([
  ["--limit", "0", "1 or more"],
  ["--state", "faild", 'Did you mean "failed"'],
  ["--head", "abc", "first 12 characters"],
])("refuses %s %s", async ([flag, value, fix]) => {
  expect(await workspace().run("audit", flag, value)).toMatchObject({ code: 2, stderr: expect.stringContaining(fix) });
});

test("an empty ledger holds, and outside a workspace there is none", async () => {
  expect(await workspace().json("audit", "--verify")).toMatchObject({ ok: true, rows: 0, head: null });
  expect((await workspace({ config: null }).run("audit")).code).toBe(2);
});

test("--verify prints the head and its limits, and --head checks a noted one", async () => {
  const { run, ledger } = await withRows();
  const { hash } = (await ledger.rows())[2];
  const [plain, noted, lost] = await Promise.all([
    run("audit", "--verify"),
    run("audit", "--head", hash.slice(0, 12).toUpperCase()),
    run("audit", "--head", "f".repeat(64)),
  ]);
  expect(plain.stdout).toContain(`The chain holds: 3 rows.\nHead: ${hash}\n\nWhat this cannot prove:`);
  expect([plain.code, noted.code, lost.code]).toEqual([0, 0, 1]);
});

test("a torn row is told and exits 0; an edit names its row and exits 1, in a listing too", async () => {
  const place = await withRows();
  const { run, ledger } = place;
  const both = () => Promise.all([run("audit", "--verify"), run("audit")]);
  appendFileSync(ledger.path, '{"version":1,"se');
  for (const result of await both())
    expect(result).toMatchObject({ code: 0, stdout: expect.stringContaining("Row 4 is incomplete") });
  writeFileSync(ledger.path, readFileSync(ledger.path, "utf8").replace("failed", "done"));
  for (const result of await both())
    expect(result).toMatchObject({ code: 1, stdout: expect.stringMatching(/BROKEN at row 3: it was edited.*\nFix:/) });
  expect(await place.json("audit", "--verify")).toMatchObject({ status: "broken", ok: false, row: 3, head: null });
});

test("an emptied head file is broken, and is told as JSON", async () => {
  const { run, ledger } = await withRows();
  writeFileSync(ledger.headPath, "");
  const { code, stdout } = await run("audit", "--verify", "--json");
  expect([code, JSON.parse(stdout)]).toMatchObject([
    1,
    { status: "broken", reason: expect.stringContaining("is empty") },
  ]);
});
