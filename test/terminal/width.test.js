import stringWidth from "string-width";
import { expect, test } from "vitest";
import { widthOf } from "../../server/terminal/wrap.ts";

const range = (from, to, step = 1) => Array.from({ length: (to - from) / step + 1 }, (_, index) => from + index * step);

test("a character that is known without measuring is as wide as it measures", () => {
  // Han and Hangul are large blocks of one width.
  const codes = [range(0xa0, 0x30ff), range(0x4e00, 0xd7a3, 23), range(0xff00, 0xffef), range(0x1f000, 0x1faff)];
  const characters = codes.flat().map((code) => String.fromCodePoint(code));
  expect(characters.filter((one) => widthOf(one) !== stringWidth(one))).toEqual([]);
});
