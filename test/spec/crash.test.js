import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { Ledger } from "../../server/ledger/ledger.ts";
import { recordsIn } from "../../server/monitor/records.ts";
import { workspaceAt } from "../../server/workspace/workspace.ts";
import { commandsIn } from "../runs/command.js";
import { scratch } from "../support/scratch.js";

/** The process dies when `left` runs out. Each write of a file counts twice: before it, and after. */
const fuse = vi.hoisted(() => ({ left: Infinity }));
vi.mock("../../server/files/whole.ts", async (original) => {
  const { writeFileSync } = await import("node:fs");
  const burn = () => {
    if (fuse.left-- === 0) throw new Error("killed");
  };
  return {
    ...(await original()),
    writeWhole(path, text) {
      burn();
      writeFileSync(path, text);
      burn();
    },
  };
});

test.for([
  ["the first add", 0, "add New --steps a"],
  ["a later add", 1, "add New --steps a"],
  ["a supersede", 1, "supersede 1 New"],
])("a crash at each step of %s leaves it whole or undone, and raises no alarm", async ([, before, command]) => {
  const outcomes = [];
  for (let steps = 0, crashed = true; crashed; steps++) {
    const root = scratch({ "foreman.config.json": {} });
    const { run, json } = commandsIn(root);
    if (before) await run("spec", "add", "Old", "--steps", "a");
    fuse.left = steps;
    crashed = (await run("spec", ...command.split(" ")).catch(({ message }) => message)) === "killed";
    fuse.left = Infinity;

    expect(recordsIn(workspaceAt(root))().faults).toEqual([]);
    const recorded = (await new Ledger(join(root, "data")).rows()).length;
    outcomes.push(recorded - before);
    expect(await json("spec", "add", "Next", "--steps", "a")).toMatchObject({ id: recorded + 1 });
    expect(JSON.parse(readFileSync(join(root, "spec.json"), "utf8")).entries).toHaveLength(recorded + 1);
    expect((await json("spec", "list")).entries.every(({ attested }) => attested)).toBe(true);
  }
  expect(outcomes.join("")).toMatch(/^0{4,}1{4,}$/);
});
