import fc from "fast-check";
import { expect, test } from "vitest";
import { clip, oneLine, plain } from "../../server/text/plain.ts";
import { plural } from "../../server/text/plural.ts";

test.each([
  ["colour", "\x1b[1;31mred\x1b[0m", "red"],
  ["8-bit CSI", "a\x9b2Jb", "ab"],
  ["a link", "\x1b]8;;https://a.example\x1b\\here\x1b]8;;\x07", "here"],
  ["DCS", "a\x1bPq#0\x1b\\b\x90x\x9c", "ab"],
  ["an unterminated title", "\x1b]0;still shown", "0;still shown"],
  ["a reset", "a\x1bc\x1b(Bb", "ab"],
  ["controls", "a\0\x07\b\x7fb", "ab"],
  ["line ends and tabs", "a\r\nb\rc\u2028d\te", "a\nb\nc\nd e"],
  ["bidi controls", "a\u202eb\u202c\u2066c\u2069", "abc"],
  ["tags and half a pair", "a\u{e0041}\ud83db", "ab"],
])("plain removes %s", (_, text, expected) => expect(plain(text)).toBe(expected));

test.each(["👩‍👩‍👧 1️⃣ ❤️", "שלום\u200f world", "می\u200cخواهم", "a\n\n  b"])("plain keeps %j", (text) => {
  expect(plain(text)).toBe(text);
});

test.each(["\x1b[0m", "\u200b", "\u200d", "\xad"])("plain masks a secret split by %j", (split) => {
  expect(plain(`ghp_${"a1".repeat(5)}${split}${"b2".repeat(13)}`)).toBe("[masked]");
});

test("plain leaves no control character but the line feed", () => {
  const unit = fc.constantFrom(..."\x1b\x9b\x9d\x07\r\t[]\\Pm0;a".split(""));
  fc.assert(fc.property(fc.string({ unit }), (text) => !/\p{Cc}/u.test(plain(text).replaceAll("\n", ""))));
});

test.each([
  [" a \n\n b ", 10, "a b"],
  ["exactly 10", 10, "exactly 10"],
  ["one two three four", 12, "one two…"],
  ["a abcdefghijkl", 8, "a abcde…"],
  ["ab👩‍👩‍👧cd", 8, "ab…"],
  ["abc", 0, ""],
])("oneLine(%j, %i)", (text, max, expected) => expect(oneLine(text, max)).toBe(expected));

test("clip keeps line breaks", () => expect(clip("one\ntwo\nthree four", 12)).toBe("one\ntwo…"));

test("plural", () => {
  expect([plural(0, "bot"), plural(1, "bot"), plural(2, "entry", "entries")]).toEqual(["0 bots", "1 bot", "2 entries"]);
});

test("a character is cleaned alike, whether or not the text around it needs a close look", () => {
  const texts = Array.from(
    { length: 0x3000 },
    (_, code) => `a${String.fromCharCode(code)} b${String.fromCharCode(code)}c d`,
  );
  expect(texts.filter((text) => `${plain(text)} 日` !== plain(`${text} 日`))).toEqual([]);
});
