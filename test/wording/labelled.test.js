import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { announcesWork, findAsk, findClaim } from "../../server/wording/index.ts";

const rows = readFileSync(new URL("../../fixtures/wording.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

// A false alarm costs more than a miss, so precision has the higher floor.
describe.each([
  ["ask", findAsk],
  ["claim", findClaim],
  ["announce", announcesWork],
])("the model-labelled turns: %s", (label, reader) => {
  const found = rows.filter(({ text }) => reader(text));
  const hits = found.filter((row) => row[label]).length;

  it("keeps its precision", () => expect(hits / found.length).toBeGreaterThanOrEqual(0.98));
  it("keeps its recall", () => expect(hits / rows.filter((row) => row[label]).length).toBeGreaterThanOrEqual(0.95));
});
