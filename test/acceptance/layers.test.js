import { readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { ROOT } from "../support/bin.js";

const SERVER = join(ROOT, "server");
const folderOf = (file) => file.split("/")[0];

it("no two folders import each other, directly or by way of others", () => {
  const uses = new Map();
  for (const file of readdirSync(SERVER, { recursive: true }).filter((name) => name.endsWith(".ts"))) {
    const imported = [...readFileSync(join(SERVER, file), "utf8").matchAll(/(?:from |import\()"(\.[^"]+)"/g)];
    const others = imported
      .map(([, path]) => folderOf(join(dirname(file), path)))
      .filter((folder) => folder !== folderOf(file));
    uses.set(folderOf(file), [...(uses.get(folderOf(file)) ?? []), ...others]);
  }
  expect(uses.get("commands")).toContain("sync");
  // Whatever uses nothing that is left is taken away, until only cycles remain.
  const isFree = ([, others]) => others.every((folder) => !uses.has(folder));
  for (let free; (free = [...uses].find(isFree));) uses.delete(free[0]);
  expect([...uses.keys()]).toEqual([]);
});
