import fc from "fast-check";
import { describe, expect, it } from "vitest";
import * as wording from "../../server/wording/index.ts";

const { alike, findAsk, findClaim, sentences, ...predicates } = wording;

describe("sentences", () => {
  it.each([
    ["One. Two!\r\nThree?", ["One.", "Two!", "Three?"]],
    ["Use v1.2, e.g. from `a. b`. Then stop.", ["Use v1.2, e.g. from `a. b`.", "Then stop."]],
    ["1. First\n2. Second", ["1. First", "2. Second"]],
    ["> Theirs.\nMine.\n```\ncode.\n```", ["Mine."]],
    ["好的。完成了吗？", ["好的。", "完成了吗？"]],
    [" \n", []],
  ])("splits %j", (text, expected) => expect(sentences(text)).toEqual(expected));
});

describe("long text", () => {
  const filler = "The log has another line. ".repeat(4000);

  it("is read at both ends", () => {
    expect(findClaim(`Done. ${filler}`)).toBe("Done.");
    expect(findAsk(`${filler}Which host?`)).toBe("Which host?");
  });

  it("keeps a fence closed across the part that is skipped", () => {
    expect(findAsk(`\`\`\`\n${filler}\nWhich host?\n\`\`\``)).toBeUndefined();
  });

  it("gives an answer, whatever is repeated in it", () => {
    const signs = "`\"“'‘?.!([,:@§ \n1a/-_第".split("");
    const words = ["```", "www.", "http://", "ok ", "no ", "done ", "stop ", "i will ", "thanks for ", "1s ", " A"];
    const unit = fc.array(fc.constantFrom(...signs, ...words), { minLength: 1, maxLength: 4 });
    fc.assert(
      fc.property(unit, (pieces) => {
        const text = pieces.join("").repeat(100_000).slice(0, 100_000);
        for (const found of [findAsk(text), findClaim(text, text), sentences(text)[0]]) {
          expect(typeof (found ?? "")).toBe("string");
        }
        for (const predicate of Object.values(predicates)) expect(predicate(text)).toBeTypeOf("boolean");
        expect(alike(text, `${text} x`, 0.9)).toBe(alike(`${text} x`, text, 0.9));
      }),
      { numRuns: 25 },
    );
  });
});
