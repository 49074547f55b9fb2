import { chmodSync, readFileSync, readdirSync, statSync } from "node:fs";
import { delimiter, join, relative } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import * as z from "zod";
import { parseJson } from "../../server/files/json.ts";
import { withLock } from "../../server/files/lock.ts";
import { fileNameOf } from "../../server/files/names.ts";
import { prepareDataDir, writePrivateJson } from "../../server/files/private.ts";
import { findProgram } from "../../server/files/program.ts";
import { MIB, readText } from "../../server/files/text.ts";
import { scratch } from "../support/scratch.js";

describe("readText", () => {
  it.each([
    ["UTF-8", Buffer.from("Büro ✓")],
    ["UTF-8 with a mark", Buffer.from("\uFEFFBüro ✓")],
    ["UTF-16LE", Buffer.from("\uFEFFBüro ✓", "utf16le")],
    ["UTF-16BE", Buffer.from("\uFEFFBüro ✓", "utf16le").swap16()],
  ])("reads %s", (_, bytes) => {
    expect(readText(join(scratch({ file: bytes }), "file"), MIB)).toBe("Büro ✓");
  });

  it("refuses a folder, and a file past the limit", () => {
    const dir = scratch({ fits: "x".repeat(MIB), over: "x".repeat(MIB + 1) });
    expect(readText(join(dir, "fits"), MIB)).toHaveLength(MIB);
    expect(() => readText(join(dir, "over"), MIB)).toThrow("over the limit of 1 MiB");
    expect(() => readText(dir, MIB)).toThrow("is not a file");
  });
});

it.each([
  [" \n", /^it is empty$/],
  ['{"private words', /^it is not valid JSON$/],
  ['{"version":1,"rows":["private words"]}', /^it has an unexpected shape at rows\[0\] \(.*received string\)$/],
  ['{"version":2}', /^it has format version 2,/],
])("parseJson says what is wrong with %j without quoting it", (text, message) => {
  const schema = z.object({ version: z.literal(1), rows: z.array(z.number()) });
  expect(() => parseJson(text, schema, "it", "Mend it.")).toThrow(message);
});

it("fileNameOf gives each id a safe name of its own, whatever the letter case", () => {
  const id = fc.oneof(fc.string({ unit: "grapheme", maxLength: 300 }), fc.constantFrom("a", "A", "a/", "a_", ".."));
  const property = fc.property(fc.uniqueArray(id), (ids) => {
    const names = ids.map(fileNameOf);
    for (const name of names) expect(name).toMatch(/^[\w~-]{1,120}$/);
    expect(new Set(names.map((name) => name.toLowerCase())).size).toBe(ids.length);
  });
  fc.assert(property);
});

it("closes the data folder and its files to other users, and to git", () => {
  const dir = scratch({ "state.json": "old" });
  chmodSync(dir, 0o755);
  prepareDataDir(dir);
  writePrivateJson(join(dir, "state.json"), { version: 1 });
  expect(readdirSync(dir)).toEqual([".gitignore", "state.json"]);
  expect(readFileSync(join(dir, ".gitignore"), "utf8")).toMatch(/^\*$/m);
  expect([dir, join(dir, "state.json")].map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o600]);
});

it("withLock admits one at a time, names the holder, and lets go after a failure", async () => {
  const path = join(scratch(), "lock");
  const locked = (work, waitMs = 0) => withLock(path, { waitMs, holder: "another foreman" }, work);
  await expect(locked(() => locked(() => 1))).rejects.toThrow(`another foreman holds ${path}`);
  const order = [];
  const work = async () => {
    order.push("in");
    await new Promise(setImmediate);
    order.push("out");
  };
  await Promise.all([locked(work), locked(work, 30_000)]);
  expect(order).toEqual(["in", "out", "in", "out"]);
});

it("findProgram passes over relative folders, folders, and files that cannot be run", () => {
  const dir = scratch({ "near/gbot": "", "folder/gbot/x": "", "text/gbot": "", "bin/gbot": "" });
  for (const name of ["near", "bin"]) chmodSync(join(dir, name, "gbot"), 0o700);
  const folders = [relative(".", join(dir, "near")), ...["folder", "text", "bin"].map((name) => join(dir, name))];
  expect(findProgram("gbot", { PATH: folders.join(delimiter) })).toBe(join(dir, "bin", "gbot"));
  expect(findProgram(join(dir, "near", "gbot"), {})).toBe(join(dir, "near", "gbot"));
  expect(findProgram("gbot", {})).toBeUndefined();
});
