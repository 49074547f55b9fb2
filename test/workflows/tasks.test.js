import { expect, it } from "vitest";
import { openQuestions, parseTasks } from "../../server/workflows/tasks.ts";

/** `@` stands for an empty box. */
const listOf = (lines) => lines.replaceAll("|", "\n").replaceAll("@", "- [ ] ");
const shapeOf = (text) =>
  parseTasks(text)
    .map((group) => group.map(({ id }) => id).join("+"))
    .join(" ");

// oxfmt-ignore
it.each([
  ["@T1 a|@T2 [P] b||@T3 [US1] [P] c|@T4 d|@T5 [P] e", "T1 T2+T3 T4 T5"],
  ["@T1 [P] a|## Next|@T2 [P] b", "T1 T2"],
  ["@T1 [P] a|- [x] T2 done|- [X] T3 done|@T4 [P] b", "T1+T4"],
  ["@T1 [P] a|@T2 [P] b (depends on T1)|@T3 [P] c", "T1 T2+T3"],
  ["@T1 [P] a|@T2 [P] b|  - **Dependencies**: T1", "T1 T2"],
  ["@T1 [P] a|@T2 [P] b, after T10", "T1+T2"],
  ["- T1 [P] a|- T2 b [P]|- T3 c|## Order|- T1, T2 go together|- T2→T3", "T1+T2 T3"],
  ["@T001 a|## B|@T002 [P] b|@T003 [P] c (needs T001–T009)", "T001 T002 T003"],
  ["@T1a [P] a|@T1b [P] b (requires T1a)", "T1A T1B"],
  ["@T1 a|@T2 explain the [P] mark|@T3 [P] c", "T1 T2 T3"],
  ["* [ ] **T1** **[P]** a|+ [ ] `T2`: [p] b|1. [ ] [T3] c|@D001 d", "T1+T2 T3 D001"],
  ["@T1 a|```|@T2 b|~~~|```|<!--|@T3 c|-->|<!-- @T4 d -->|@T5 e", "T1 T5"],
  ["@T1 Strip `<!--` from pages|@T2 and --> too", "T1 T2"],
  ["@T1 a|  @T2 b|  @a step", "T1 T2"],
  ["@[P] a|@[P] b|- [x] c|@d|- [P] marks parallel tasks|- [ ](link)", "T001+T002 T004"],
  ["@T007 a|@b|## Checklist|@Every task has a path", "T007 T008"],
  ["## Phase 1|### T001 [P] Make a|@it builds|### T002: [P] Make b|### ✅ T003 Done|## Phase 2|### T004 [P] c", "T001+T002 T004"],
  ["### T001 covers this|@T001 a", "T001"],
])("reads %s as %s", (lines, shape) => {
  expect(shapeOf(listOf(lines))).toBe(shape);
  expect(parseTasks(`\uFEFF${listOf(lines).replaceAll("\n", " \r\n")}`)).toEqual(parseTasks(listOf(lines)));
});

it("keeps a task's words and its sub-items", () => {
  const text = listOf("@**T001** [P] [US1] Parse `a.ts` <!-- later -->|  - first|\t@second||Prose|  - of the prose");
  expect(parseTasks(text)).toEqual([[{ id: "T001", text: "[US1] Parse `a.ts`", details: ["first", "second"] }]]);
});

it.each([
  ["# Tasks|Nothing yet", "has no task"],
  ["# Tasks|- [x] T1 a", "ticked, from line 2"],
  ["@T1 a||@t1 b", "line 3: T1 is also on line 1"],
  ["@T1 [P]", "line 1: T1 does not say"],
  ["@a|".repeat(201), "line 201: the list is over the limit of 200"],
])("refuses list %#", (lines, message) => expect(() => parseTasks(listOf(lines))).toThrow(message));

it.each([
  [
    "Log in by [NEEDS CLARIFICATION: SSO or\r\n  password?] and [needs clarification - how long?]",
    ["SSO or password?", "how long?"],
  ],
  ["[**NEEDS CLARIFICATION:** is a[0] kept?] [NEEDS CLARIFICATION: is a[0] kept?]", ["is a[0] kept?"]],
  ["- [ ] No [NEEDS CLARIFICATION] markers remain, nor [NEEDS CLARIFICATION: …]", []],
  ["1. **Mark all ambiguities**: Use [NEEDS CLARIFICATION: specific question] for any assumption", []],
  ["<!--\n[NEEDS CLARIFICATION: an example?]\n-->", []],
])("finds the questions of %j", (text, questions) => expect(openQuestions(text)).toEqual(questions));
