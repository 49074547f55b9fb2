import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { anyClue, cluesTo } from "../../server/wording/clues.ts";
import { en } from "../../server/wording/languages/en.ts";
import { has, screen } from "../../server/wording/phrases.ts";
import { read } from "../../server/wording/sentences.ts";

describe("cluesTo", () => {
  it.each([
    ["all set|done", ["all set", "done"]],
    ["(is|are) (merged|shipped)", ["merged", "shipped"]],
    ["completed?", ["complete"]],
    ["(successfully )?sent", ["sent"]],
    ["( already){0,2} paid", ["paid"]],
    ["(?!unfinished)up(?<=wrapped up)", ["up"]],
    ["authori[sz]ed", ["authori"]],
    ["(?<number>\\d+) of \\k<number>", ["of"]],
    ["need … from you", ["from you"]],
    ["done|\\d+", ["done", ""]],
  ])("reads %s", (pattern, clues) => expect(cluesTo(pattern)).toEqual(clues));
});

describe("anyClue", () => {
  it.each([
    [["done", "dropped"], "it dropped", true],
    [["done", "dropped"], "it droned", false],
    [["all set", "all"], "tall", true],
    [["all set"], "all **set**", true],
    [["all set"], "all upset", false],
    [["done", ""], "anything", true],
  ])("finds %j in %j: %s", (clues, text, found) => expect(new RegExp(anyClue(clues)).test(text)).toBe(found));
});

describe("screen", () => {
  const texts = readFileSync(new URL("../../fixtures/wording.jsonl", import.meta.url), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).text);

  it.each(Object.keys(en.rules))("lets through every text with a phrase of the kind %s", (kind) => {
    const passes = screen(kind);
    expect(texts.filter((text) => !passes(text) && read(text).some(({ words }) => has(kind, words)))).toEqual([]);
  });

  it.each([
    ["You’re ALL **set**.", true],
    ["The call is at noon.", false],
  ])("screens %j for a claim: %s", (text, passes) => expect(screen("done")(text)).toBe(passes));
});
