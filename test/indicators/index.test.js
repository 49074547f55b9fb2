import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { INDICATORS } from "../../server/indicators/index.ts";
import { INDICATOR_IDS } from "../../server/model/settings.ts";

test("the list holds all twelve, in order", () => {
  expect(INDICATORS.map(({ id }) => id)).toEqual(INDICATOR_IDS);
});

test.for(INDICATORS)("$id has its text, quiet cases and firing cases", (indicator) => {
  for (const field of ["gives", "firesWhen", "silentOn", "doesNotProve", "whatToDo"])
    expect(indicator[field]).toMatch(/\w/);
  const cases = readFileSync(new URL(`${indicator.id}.test.js`, import.meta.url), "utf8");
  for (const table of ["quiet", "firing"]) expect(cases).toMatch(new RegExp(String.raw`${table}(?::| =) \[\s*[[.]`));
});
