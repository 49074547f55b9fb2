import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { withGrant } from "../../server/grants/change.ts";
import { changeGrants, readGrants } from "../../server/grants/store.ts";
import { typedExpiry } from "../../server/grants/typed.ts";
import { scratch } from "../support/scratch.js";
import { JUMBLE, TOKEN, grant } from "./make.js";

const one = grant("Scout", "github");
const fileOf = (...grants) => JSON.stringify({ version: 1, grants }, null, 2);
const dirWith = (text) => scratch({ "grants.json": text });
const add = (dir, next) => changeGrants(dir, (grants) => withGrant(grants, { name: next.bot }, next));

function failureOf(text) {
  try {
    return readGrants(dirWith(text));
  } catch (error) {
    return error;
  }
}

it("has no grants without a file", () => expect(readGrants(scratch())).toEqual([]));

it.each([
  ["a BOM and CRLF", `\ufeff${fileOf(one).replaceAll("\n", "\r\n")}`],
  ["a comment and a trailing comma", `// ours\n${fileOf(one).replace(/\n}$/, ",}")}`],
  [
    "stray space, a repeated scope and no expiry",
    fileOf(grant(" Scout", "github ", ["read", "READ"], { expiresAt: null })),
  ],
])("reads a file with %s", (_, text) => expect(readGrants(dirWith(text))).toEqual([one]));

it.each([
  ["", '1:1: "version" is missing'],
  ['{"version":2,"grants":[]}', "1:12: .*Update foreman"],
  [fileOf(one).replace('"Scout",', '"Scout"'), "6:7: A comma is missing"],
  [fileOf({ ...one, expires: "2027-01-01" }), '11:7: Unknown key "expires". Did you mean "expiresAt"'],
  [fileOf({ ...one, expiresAt: "2027-02-30" }), '11:20: "expiresAt" has to be a time'],
  [fileOf({ ...one, scopes: ["read,write"] }), "8:9: .* one scope"],
  [`{\n<<<<<<< HEAD\n}`, "2:1: git left a merge conflict"],
])("says where %j is wrong", (text, message) => {
  expect(failureOf(text).message).toMatch(new RegExp(`^data/grants.json:${message}`));
});

it.each([
  ["a reference", fileOf({ ...one, ref: TOKEN }), JUMBLE],
  ["a reference, behind a scheme", fileOf({ ...one, ref: `env:${JUMBLE}` }), JUMBLE],
  ["a reference, as a short password", fileOf({ ...one, ref: "hunter2" }), "hunter2"],
  ["a reference, as a number", fileOf({ ...one, ref: 482_913 }), "482913"],
  ["a value of the wrong type", fileOf({ ...one, scopes: JUMBLE }), JUMBLE],
  ["a key", fileOf({ ...one, [JUMBLE]: 1 }), JUMBLE],
  ["a comment", `// ${TOKEN}\n${fileOf(one)}`, JUMBLE],
])("refuses a secret in %s, and does not quote it", (_, text, secret) => {
  const { message } = failureOf(text);
  expect(message).toMatch(/^data\/grants.json:\d+:\d+: /);
  expect(message).not.toContain(secret);
});

it("loses none of several changes made at once", async () => {
  const dir = scratch();
  await Promise.all(["a", "b", "c", "d"].map((service) => add(dir, grant("Scout", service))));
  expect(readGrants(dir)).toHaveLength(4);
});

it("says when it drops comments", async () => {
  const dir = dirWith(`// ours\n${fileOf(one)}`);
  expect((await add(dir, one)).warnings).toEqual([expect.stringContaining("comments")]);
  expect((await add(dir, one)).warnings).toEqual([]);
});

it("changes nothing that the ledger cannot record", async () => {
  const dir = scratch();
  await add(dir, one);
  const before = readFileSync(join(dir, "grants.json"), "utf8");
  writeFileSync(join(dir, "audit.jsonl"), "");
  await expect(add(dir, grant("Scout", "slack"))).rejects.toThrow("ledger is broken");
  expect(readFileSync(join(dir, "grants.json"), "utf8")).toBe(before);
});

it("reads back an expiry at the very end of the calendar", async () => {
  const dir = scratch();
  await add(dir, { ...one, expiresAt: typedExpiry("9999-12-31T23:59:59-05:00", 0) });
  expect(readGrants(dir)[0].expiresAt).toBe("9999-12-31T23:59:59.000Z");
});
