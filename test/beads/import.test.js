import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { SECRET, expectRefusal, shop } from "../runs/rig.js";
import { workspace } from "../support/bin.js";
import { put } from "../support/scratch.js";
import { EXPORT, bead, jsonl, links } from "./beads.js";

const files = { [EXPORT]: jsonl(bead("p-2", links("blocks", "p-1")), bead("p-1")) };

test("adds each bead once, side by side and in a fresh clone", async () => {
  const { json, add, root } = shop({ files });
  await add();
  const both = await Promise.all([json("spec", "import"), json("spec", "import")]);
  expect(both.flatMap(({ added }) => added)).toMatchObject([
    { id: 2, bead: "p-1" },
    { id: 3, bead: "p-2", requires: [2] },
  ]);
  expect((await json("spec", "list")).entries[2]).toMatchObject({ status: "blocked", attested: true });
  rmSync(join(root, "data"), { recursive: true });
  expect(await json("spec", "import")).toMatchObject({ code: 0, added: [], skipped: { imported: 2 } });
});

test("a dry run gives the same entries, and records none", async () => {
  const { json, specPath, ledger } = shop({ files });
  const dry = await json("spec", "import", "--dry-run");
  expect([existsSync(specPath), await ledger.rows()]).toEqual([false, []]);
  expect(await json("spec", "import")).toEqual({ ...dry, dryRun: false });
});

test("a successor carries the bead, and is what later beads require", async () => {
  const { json, root } = shop({ files });
  await json("spec", "import");
  expect(await json("spec", "supersede", "1", "Better")).toMatchObject({ id: 3, bead: "p-1" });
  put(join(root, EXPORT), jsonl(bead("p-1"), bead("p-3", links("blocks", "p-1"))));
  expect((await json("spec", "import")).added).toMatchObject([{ bead: "p-3", requires: [3] }]);
});

test("the bead is pinned", async () => {
  const { json, run, editSpec } = shop({ files });
  await json("spec", "import");
  editSpec((entries) => (entries[0].bead = "p-9"));
  expectRefusal(await run("spec", "pass", "1"), /entry 1 was edited/);
});

test("a refused bead is named, exits 1, and lets the rest in", async () => {
  const { run, specPath } = shop({ files: { [EXPORT]: jsonl(bead("p-1", { description: SECRET }), bead("p-2")) } });
  const { code, stdout } = await run("spec", "import");
  expect([code, stdout]).toEqual([1, expect.stringMatching(/Added 1 spec entry[^]*p-1: its description seems/)]);
  expect(stdout + readFileSync(specPath, "utf8")).not.toContain(SECRET);
});

test("an import that would make spec.json unreadable is refused whole", async () => {
  const description = "語".repeat(390_000);
  const beads = Array.from({ length: 30 }, (_, at) => bead(`p-${at}`, { description }));
  const { run, specPath, ledger } = shop({ files: { [EXPORT]: jsonl(...beads) } });
  expectRefusal(await run("spec", "import"), /over its limit of 32 MiB/);
  expect([existsSync(specPath), await ledger.rows()]).toEqual([false, []]);
});

test("looks up to the root of the repository and no further, or where it is told", async () => {
  const space = workspace();
  const { root, dir, run } = space;
  put(join(root, EXPORT), files[EXPORT]);
  expect(await run("spec", "import")).toMatchObject({ code: 2, stderr: expect.stringContaining("there is no") });
  const found = async (...args) => (await space.json("spec", "import", "--dry-run", ...args)).file;
  expect(await found(`../${EXPORT}`)).toBe(join(root, EXPORT));
  put(join(root, ".git"), "");
  expect(await found()).toBe(join(root, EXPORT));
  put(join(dir, "foreman.config.json"), { beads: { dir: "app" } });
  put(join(dir, "app", EXPORT), "");
  expect(await found()).toBe(join(dir, "app", EXPORT));
});
