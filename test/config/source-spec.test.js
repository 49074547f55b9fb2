import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { parseSourceSpec } from "../../server/config/source-spec.ts";

const BASE = resolve("/workspace");

test.each([
  ["gbot", { kind: "gbot" }],
  [" App ", { kind: "app" }],
  ["app:~", { kind: "app", path: homedir() }],
  ["app:~/Grok Bot", { kind: "app", path: join(homedir(), "Grok Bot") }],
  ["capture:~night", { kind: "capture", path: join(BASE, "~night") }],
  ["capture:../night", { kind: "capture", path: resolve("/night") }],
  ["capture:C:\\night", { kind: "capture", path: resolve(BASE, "C:\\night") }],
])("reads %s", (text, spec) => {
  expect(parseSourceSpec(text, BASE)).toStrictEqual(spec);
});

test.each([
  ["gbot:./gbot", "FOREMAN_GBOT"],
  ["capture", "capture:DIR"],
  ["app:", "app:DIR"],
  ["captrue:night", 'Did you mean "capture"?'],
  ["./night", "KIND:PATH"],
  ["constructor", "KIND:PATH"],
])("refuses %s", (text, fix) => {
  expect(() => parseSourceSpec(text, BASE)).toThrow(expect.objectContaining({ fix: expect.stringContaining(fix) }));
});
