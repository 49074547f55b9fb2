// Input past a limit, through the bin and under a cap on memory. Text that once took quadratic time would time out.
import { truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { MIB } from "../../server/files/text.ts";
import { loadWorkflows } from "../../server/crews/workflows.ts";
import { parseTasks } from "../../server/workflows/tasks.ts";
import { workspace } from "../support/bin.js";
import { scratch } from "../support/scratch.js";

const DOCTOR = ["doctor", "--declared"];
const REPORT = ["report", "--source", "capture:."];
const listOf = (item, count) => `[${`${item},`.repeat(count)}${item}]`;
const bots = Array.from({ length: 2000 }, (_, n) => `- { name: b${n}, instructions_file: a.md }\n`).join("");

it.each([
  ["more faults than can be listed", { "foreman.config.json": `{"ignore":${listOf(0, 150_000)}}` }, DOCTOR],
  ['"id" is missing', { "spec.json": `{"version":1,"entries":${listOf("{}", 360_000)}}` }, ["spec", "list"]],
  ["2000000 objects and lists", { "bots.json": "[".repeat(10 * MIB) }, REPORT],
  ["unexpected shape at [0]", { "bots.json": listOf(0, 3 * MIB) }, REPORT],
  ["16 MiB in all", { "crews/a.yaml": `bots:\n${bots}`, "crews/a.md": "x".repeat(MIB) }, DOCTOR],
  ["limit of 64 MiB", { "bots.json": "" }, REPORT, 64 * MIB + 1],
])("a refusal says: %s", async (words, files, args, size) => {
  const site = workspace({ files });
  if (size) truncateSync(join(site.dir, Object.keys(files)[0]), size);
  site.env.NODE_OPTIONS = "--max-old-space-size=256";
  const { code, stdout, stderr } = await site.run(...args);
  expect([1, 2]).toContain(code);
  expect(stdout + stderr).toContain(words);
});

it("reads a task list with a long run of backticks", () => {
  expect(parseTasks(`${"`".repeat(MIB)}a\`\n- [ ] T001 Do it`)).toEqual([[{ id: "T001", text: "Do it", details: [] }]]);
});

it("reads a prompt with a long run of spaces after {{", () => {
  const root = scratch({ "crews/workflows/a.yaml": `phases:\n  - name: a\n    prompt: a {{${" ".repeat(MIB / 2)}!\n` });
  expect(loadWorkflows(root, []).workflows.map(({ name }) => name)).toContain("a");
});
