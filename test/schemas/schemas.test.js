import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { parse } from "yaml";
import * as z from "zod";
import { DEMO_CREWS } from "../../fixtures/demo/crews.ts";
import { shiftSchema } from "../../server/schemas/shift.ts";
import { ROOT, workspace } from "../support/bin.js";
import { put } from "../support/scratch.js";

const read = (...parts) => readFileSync(join(...parts), "utf8");
const shipped = (name) => read(ROOT, "dist", `${name}.schema.json`);
const issues = (name, value) => z.fromJSONSchema(JSON.parse(shipped(name))).safeParse(value).error?.issues ?? [];

it.each(["config", "crew", "workflow", "shift"])("prints the %s schema that ships", async (name) => {
  expect(await workspace({ config: null }).run("schema", name)).toMatchObject({ code: 0, stdout: shipped(name) });
});

it("names the schemas when asked for another", async () => {
  expect(await workspace().run("schema", "spec")).toMatchObject({ code: 2, stderr: expect.stringContaining("shift") });
});

it("describes every field of the demo's shift", async () => {
  const space = workspace();
  await space.json("--demo", "sync", "apply", "--approve");
  await space.json("--demo", "dispatch", "foreman", "Summarise the log", "--no-spec");
  const shift = await space.json("--demo", "report");
  expect(issues("shift", shift)).toEqual([]);
  // Parsing drops any key that the schema lacks.
  expect(shiftSchema.parse(shift)).toEqual(shift);
  shift.cards[0].state = "healthy";
  expect(issues("shift", shift)).toMatchObject([{ path: ["cards", 0, "state"] }]);
});

it.each([
  ["config", "foreman.config.json", read(ROOT, "foreman.config.json")],
  ["workflow", "feature.yaml", read(ROOT, "crews/workflows/feature.yaml")],
  ["crew", "foreman-core.yaml", read(ROOT, "crews/foreman-core.yaml")],
  ...Object.entries(DEMO_CREWS)
    .map((entry) => ["crew", ...entry])
    .filter(([, file]) => file.endsWith(".yaml")),
])("the %s schema takes %s", (name, _, text) => {
  expect(issues(name, parse(text))).toEqual([]);
});

it.each([
  ["config", "config/mistyped-key.json"],
  ["config", "config/port-out-of-range.json"],
  ["crew", "crews/mistyped-key.yaml"],
  ["crew", "crews/unknown-colour.yaml"],
])("the %s schema refuses %s", (name, file) => {
  expect(issues(name, parse(read(ROOT, "fixtures/broken", file)))).not.toEqual([]);
});

it("init points editors at the schemas by relative paths, and renews a stale one", async () => {
  const space = workspace({ config: null });
  await space.run("init");
  const config = JSON.parse(read(space.dir, "foreman.config.json"));
  expect(read(space.dir, config.$schema)).toBe(shipped("config"));
  expect(issues("config", config)).toEqual([]);

  const [, example] = /```yaml\n(.*)```/s.exec(read(space.dir, "crews/README.md"));
  const [, path] = /^# yaml-language-server: \$schema=(\..+)/.exec(example);
  expect(read(space.dir, "crews", path)).toBe(shipped("crew"));
  expect(issues("crew", parse(example))).toEqual([]);

  put(join(space.dir, "crews/night.yaml"), example);
  expect((await space.run("doctor", "--declared")).code).toBe(0);
  put(join(space.dir, config.$schema), "{}");
  expect((await space.json("init")).created).toEqual(["data/schemas/config.schema.json"]);
});
