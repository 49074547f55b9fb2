// The kernel's own short write, by a limit on the size of one child's files.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BIN, workspace } from "../support/bin.js";

const GRANT = ["grants", "grant", "Ada", "--scopes", "read", "--ref", "env:LOGIN", "--service"];

test.for([
  ["a file that is replaced", "spec.json", ["spec", "add", "Count ".repeat(300), "--steps", "a"]],
  ["the ledger", "data/audit.jsonl", [...GRANT, "mail"]],
])("a write that finds room for only a part leaves %s as it was", async ([, file, args]) => {
  const space = workspace({ files: { "spec.json": { version: 1, entries: [] } } });
  await space.run(...GRANT, "github");
  const before = readFileSync(join(space.dir, file), "utf8");
  const limited = ["-c", 'ulimit -f 1; exec "$@"', "sh", process.execPath, BIN].concat(args);
  const { status, stderr } = spawnSync("/bin/sh", limited, { cwd: space.dir, env: space.env, encoding: "utf8" });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/EFBIG.*workspace\/data\//)]);
  expect(readFileSync(join(space.dir, file), "utf8")).toBe(before);
  expect(await space.json("audit", "--verify")).toMatchObject({ status: "intact", rows: 1 });
});
