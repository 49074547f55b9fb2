import { expect, test } from "vitest";
import { loadCrews } from "../../server/crews/load.ts";
import { describeProblem } from "../../server/model/crew.ts";
import { scratch } from "../support/scratch.js";

const load = (keys) => loadCrews(scratch({ "crews/a.yaml": `bots:\n  - { name: a, ${keys} }\n` }), "UTC");
const allowing = (entry) => load(`agent: codex, allow: [ls, ${JSON.stringify(entry)}]`);

test("is read as written", () => {
  const { crews, problems } = load('agent: codex, allow: [npm test, git diff *, true, " make "]');
  expect([crews[0].bots[0].local.allow, problems]).toEqual([["npm test", "git diff *", "true", "make"], []]);
});

test.each([
  "bash test.sh *",
  "sh -c 'make all'",
  "node --test *",
  "python3 -m pytest *",
  "npx tsc *",
  "shellcheck *",
  "env",
  "rm dist/*.js",
])("%j draws no warning", (entry) => expect(allowing(entry).problems).toEqual([]));

test.each([
  ...[
    "*",
    "bash *",
    "/bin/sh -c *",
    "env A=1 *",
    "sudo bash *",
    "timeout 60 *",
    "node -e *",
    "npx *",
    "cmd.exe /c *",
  ].map((entry) => [entry, "run anything"]),
  ...["npm run test*", "npm run test:*", "npm * build", "CI=1 npm test *", "a && b *"].map((entry) => [
    entry,
    "only this very line",
  ]),
])("%j is a warning", (entry, words) => {
  const { crews, problems } = allowing(entry);
  expect(crews[0].bots[0].local.allow).toEqual(["ls", entry]);
  expect(problems).toMatchObject([
    { severity: "warning", line: 2, column: 42, message: expect.stringContaining(words) },
  ]);
});

test.each([
  ["allow: [ls]", "Only a local member has an allow list"],
  ["agent: codex, allow: ls", "list"],
  ['agent: codex, allow: [" "]', "empty"],
  ["agent: codex, allow: [[npm, test]]", "text"],
])("%s is an error", (keys, words) => {
  const { crews, problems } = load(keys);
  expect([crews, problems.map(describeProblem)]).toEqual([[], [expect.stringContaining(words)]]);
});
