import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { anyClue, cluesTo } from "../../server/wording/clues.ts";
import { en } from "../../server/wording/languages/en.ts";
import { has, screen } from "../../server/wording/phrases.ts";
import { read } from "../../server/wording/sentences.ts";

describe("cluesTo", () => {
  it.each([
    ["all set|done", ["<all set", "<done"]],
    ["(is|are) (merged|shipped)", ["<merged", "<shipped"]],
    ["^completed?", ["<complete"]],
    ["(successfully )?sent", ["<sent"]],
    ["( already){0,2} paid", ["<paid"]],
    ["(re-?)?connect", ["connect"]],
    ["(un|not )paid", ["paid"]],
    ["no ?thanks", ["thanks"]],
    ["\\S+ing", ["ing"]],
    ["(?!unfinished)up(?<=wrapped up)", ["<up"]],
    ["authori[sz]ed", ["<authori"]],
    ["(?<number>\\d+) of \\k<number>", ["<of"]],
    ["need … from you", ["<from you"]],
    ["done|\\d+", ["<done", ""]],
  ])("reads %s", (pattern, clues) => expect(cluesTo(pattern)).toEqual(clues));
});

describe("anyClue", () => {
  it.each([
    [["done", "dropped"], "it dropped", true],
    [["done", "dropped"], "it droned", false],
    [["all set", "all"], "tall", true],
    [["all set"], "all **set**", true],
    [["all set"], "all upset", false],
    [["<now"], "i know", false],
    [["<now"], "_now_", true],
    [["<u>", "<+1>"], "up 1", false],
    [["<u>", "<+1>"], "+1!", true],
    [["done", ""], "anything", true],
  ])("finds %j in %j: %s", (clues, text, found) => expect(new RegExp(anyClue(clues)).test(text)).toBe(found));
});

describe("screen", () => {
  const texts = readFileSync(new URL("../../fixtures/wording.jsonl", import.meta.url), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).text);

  it.each(Object.keys(en.rules))("lets through every text and sentence with a phrase of the kind %s", (kind) => {
    const passes = screen(kind);
    const isMissed = (text) => read(text).some((one) => has(kind, one.words) && !(passes(text) && passes(one)));
    expect(texts.filter(isMissed)).toEqual([]);
  });

  it.each([
    ["You’re ALL **set**.", true],
    ["The call is at noon.", false],
  ])("screens %j for a claim: %s", (text, passes) => expect(screen("done")(text)).toBe(passes));
});
