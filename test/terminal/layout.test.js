import fc from "fast-check";
import stringWidth from "string-width";
import { expect, test } from "vitest";
import { createStyle, terminalOf } from "../../server/terminal/style.ts";
import { table } from "../../server/terminal/table.ts";
import { widthOf, wrap } from "../../server/terminal/wrap.ts";

const style = createStyle(true);

test.each([
  [{ isTTY: true, columns: 80 }, {}, 80, true],
  [{ isTTY: true, columns: 20 }, { NO_COLOR: "1" }, 40, false],
  [{ isTTY: true, columns: 300 }, { NO_COLOR: "" }, 200, true],
  [{ isTTY: true, columns: 0 }, { TERM: "dumb" }, 100, false],
  [{ isTTY: true }, { FORCE_COLOR: "0" }, 100, false],
  [{}, { FORCE_COLOR: "1", COLUMNS: "72" }, 72, true],
  [{}, { COLUMNS: "wide" }, 100, false],
])("terminalOf(%j) with %j", (stream, env, columns, color) =>
  expect(terminalOf(stream, env)).toEqual({ columns, color }),
);

test("wrap keeps every character and never passes the width", () => {
  const unit = fc.constantFrom("a", "word", " ", "語", "👩‍💻", "🇩🇪", "e\u0301", "ž", "…", "\n");
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 60 }), fc.integer({ min: 2, max: 20 }), (text, width) => {
      const lines = wrap(text, width);
      expect(lines.map(widthOf)).toEqual(lines.map((line) => stringWidth(line)));
      expect(Math.max(...lines.map(widthOf))).toBeLessThanOrEqual(width);
      expect(lines.join("").replace(/\s/g, "")).toBe(text.replace(/\s/g, ""));
    }),
  );
});

test("a style ends with its line and starts again on the next", () => {
  expect(wrap(style.error("aa bb"), 2)).toEqual(["\x1b[31maa\x1b[0m", "\x1b[31mbb\x1b[39m"]);
});

test.each([
  [
    "styled and wide cells",
    [
      [style.bold("a"), "1"],
      ["日本", "2"],
    ],
    `${style.bold("a")}     1\n日本  2`,
  ],
  ["a cell that is too wide", [["id", "one two three"], ["x"]], "id  one two\n    three\nx"],
  ["no rows", [], ""],
])("table lays out %s", (_, rows, expected) => expect(table(rows, 12)).toBe(expected));

test("text is as wide as string-width says, whatever stands beside what", () => {
  const characters = Array.from("aé→Ж日ぁ가！✅👍🏽🇩🇪\u0301\u200d\ufe0f\u1161");
  const pairs = characters.flatMap((one) => characters.map((other) => `x${one}${other}y`));
  expect(pairs.filter((text) => widthOf(text) !== stringWidth(text))).toEqual([]);
});
