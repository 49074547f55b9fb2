import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readBeads } from "../../server/beads/file.ts";
import { planImport } from "../../server/beads/plan.ts";
import { MASK } from "../../server/text/secret-context.ts";
import { scratch } from "../support/scratch.js";
import { bead, jsonl, links } from "./beads.js";

const NOW = Date.parse("2026-06-01T00:00:00Z");
const SECRET = ["ghp", "Zq8rT2vX5mK9pL3nB7cW1yH4jD6fG0sAe2Ru"].join("_");

const read = (text) => readBeads(join(scratch({ "issues.jsonl": text }), "issues.jsonl"));
const plan = (beads, entries = []) => planImport(read(jsonl(...beads)), entries, NOW);
/** Each entry as "bead<prerequisites". */
const graph = ({ added }) =>
  added.map((entry) => [entry.bead, ...entry.requires.map((id) => added[id - 1].bead)].join("<")).join(" ");
const under = (parent) => links("parent-child", parent);
const both = (...all) => ({ dependencies: all.flatMap(({ dependencies }) => dependencies) });
const gate = (spawner, kind) => ({
  dependencies: [{ depends_on_id: spawner, type: "waits-for", metadata: JSON.stringify({ gate: kind }) }],
});

describe("the file", () => {
  test("reads the same with a BOM, CRLF, blank lines, nulls and a memory", () => {
    const odd = jsonl({ _type: "memory", key: "k", value: "v" }, bead("a", { _type: "issue", description: null }));
    expect(read(`\ufeff\n${odd.replaceAll("\n", "\r\n \r\n")}`)).toEqual(read(jsonl(bead("a"))));
  });

  test.for([
    ["the later update, wherever it stands", "2026-01-01T10:00:00.123456-08:00", "2026-01-01T12:00:00Z", "closed"],
    ["the last, at one instant", "2026-01-01T12:00:00Z", "2026-01-01T13:00:00+01:00", "open"],
    ["the last, without times", undefined, undefined, "open"],
  ])("of two lines for a bead takes %s", ([, first, second, status]) => {
    const beads = read(jsonl(bead("a", { status: "closed", updated_at: first }), bead("a", { updated_at: second })));
    expect([...beads.values()]).toMatchObject([{ status }]);
  });

  test.for([
    [`{"id":"b","title":"${SECRET}`, /:2 is not valid JSON$/],
    ["<<<<<<< HEAD", /:2 opens a merge conflict/],
    ['{"title":"x"}', /:2 has an unexpected shape at id/],
    ['{"id":"b","dependencies":["a"]}', /:2 has an unexpected shape at dependencies\[0\]/],
    ["[]", /:2 has an unexpected shape/],
  ])("names the line of a fault (%#)", ([line, words]) => {
    expect(() => read(jsonl(bead("a")) + line)).toThrow(words);
  });
});

describe("what is open", () => {
  test.for([
    ...["open", "in_progress", "blocked", "hooked", "OPEN", undefined].map((status) => [{ status }, "a b<a", ""]),
    ...["closed", "tombstone", "pinned"].map((status) => [{ status }, "b", ""]),
    [{ defer_until: "2026-05-01T00:00:00Z" }, "a b<a", ""],
    [{ defer_until: "2026-07-01T00:00:00Z" }, "", "a b"],
    [{ status: "deferred" }, "", "a b"],
    [{ status: "shipped" }, "", "a b"],
    [{ is_template: true }, "", "b"],
    [{ ephemeral: true }, "", "b"],
    [{ issue_type: "gate" }, "", "b"],
  ])("a blocker with %j", ([more, added, held]) => {
    const result = plan([bead("b", links("blocks", "a")), bead("a", more)]);
    expect([graph(result), result.held.map((each) => each.bead).join(" ")]).toEqual([added, held]);
  });
});

describe("prerequisites", () => {
  const family = [bead("e"), bead("x", under("e")), bead("y", under("e"))];

  test.for([
    ["the urgent come first", [bead("a"), bead("b", { priority: 0 })], "b a"],
    ["however that is written", [bead("a", { priority: "soon" }), bead("b", { priority: "P1" })], "b a"],
    ["loose links are none", [bead("a", both(links("related", "b"), links("discovered-from", "b"))), bead("b")], "a b"],
    ["a conditional block is one", [bead("a", links("conditional-blocks", "b")), bead("b")], "b a<b"],
    ["a parent needs its children", family, "x y e<x<y"],
    ["a child inherits blockers", [bead("e", links("blocks", "z")), bead("x", under("e")), bead("z")], "z x<z e<z<x"],
    ["but not its own family", [bead("e", links("blocks", "x", "y")), ...family.slice(1)], "x y e<x<y"],
    [
      "nor a closed parent's",
      [bead("e", { status: "closed", ...links("blocks", "z") }), bead("x", under("e")), bead("z")],
      "x z",
    ],
    ["a gate waits for children", [bead("g", gate("e", "all-children")), ...family], "x y g<x<y e<x<y"],
    ["a gate for any one is held", [bead("g", gate("e", "any-children")), ...family], "x y e<x<y"],
    [
      "until one has closed",
      [bead("g", gate("e", "any-children")), ...family, bead("z", { status: "closed", ...under("e") })],
      "g x y e<x<y",
    ],
  ])("%s", ([, beads, expected]) => {
    expect(graph(plan(beads))).toBe(expected);
  });

  test.for(["gone", ""])("a missing blocker is noted (%j)", (id) => {
    expect(plan([bead("a", links("blocks", id))])).toMatchObject({
      added: [{ requires: [] }],
      notes: [{ bead: "a", reason: expect.stringContaining(`"${id}", which is not in the file`) }],
    });
  });

  test("one imported earlier counts, in the file or not, until it is closed", () => {
    const { added } = plan([bead("a")]);
    const requiresWith = (...more) => plan([bead("b", links("blocks", "a")), ...more], added).added[0].requires;
    const closed = bead("a", { status: "closed" });
    expect([requiresWith(bead("a")), requiresWith(), requiresWith(closed)]).toEqual([[1], [1], []]);
  });

  test("a cycle is named link by link, without what only leads to it", () => {
    const beads = [bead("z", links("blocks", "a")), bead("a", links("blocks", "b")), bead("b", links("blocks", "a"))];
    expect(() => plan(beads)).toThrow(/first\n {2}a is blocked by b\n {2}b is blocked by a$/);
    expect(() => plan([bead("a", links("blocks", "a"))])).toThrow("a is blocked by a");
  });

  test("a chain as long as the limit is taken, and one more bead is not", () => {
    const chain = Array.from({ length: 10_001 }, (_, at) => bead(`c-${at}`, links("blocks", `c-${at + 1}`)));
    expect(plan(chain.slice(1)).added.at(-1)).toMatchObject({ id: 10_000, bead: "c-1", requires: [9999] });
    expect(() => plan(chain)).toThrow("an import takes 10000");
  });

  test("in any order of lines, each blocker is required, comes first, and is imported once", () => {
    const rows = fc.array(fc.record({ rank: fc.nat(), on: fc.uniqueArray(fc.nat(11)) }), { maxLength: 12 });
    const property = fc.property(rows, (all) => {
      const blockers = all.map(({ on }, at) => on.filter((other) => other < at).map(String));
      const beads = all
        .map(({ rank }, at) => bead(String(at), { rank, ...links("blocks", ...blockers[at]) }))
        .toSorted((a, b) => a.rank - b.rank);
      const { added } = plan(beads);
      expect(added).toHaveLength(all.length);
      for (const entry of added) {
        const earlier = added.slice(0, entry.id - 1);
        expect(new Set(entry.requires.map((id) => earlier[id - 1].bead))).toEqual(new Set(blockers[entry.bead]));
      }
      expect(plan(beads, added).added).toEqual([]);
    });
    fc.assert(property, { numRuns: 40 });
  });
});

describe("the words", () => {
  test.for([
    [{}, "Do a", ["Do a"]],
    [{ description: "Why.\r\n- a | b" }, "Do a", ["Why.\n- a | b"]],
    [{ description: "Why.", acceptance_criteria: "One\n\nTwo" }, "Do a\n\nWhy.", ["One", "Two"]],
    [
      { acceptance_criteria: "- [ ] One\n  - more\n2. Two\n```\n- x\n```" },
      "Do a",
      ["One\n  - more", "Two\n```\n- x\n```"],
    ],
    [{ acceptance_criteria: "It never:\n- One\n- Two" }, "Do a", ["It never:\n- One\n- Two"]],
    [
      { acceptance_criteria: "### Web\n- One\n- Two\n### CLI\n- Three" },
      "Do a",
      ["### Web\n- One\n- Two", "### CLI\n- Three"],
    ],
    [
      { description: "## Acceptance Criteria\n- One\n- Two\n## Notes\n- No" },
      "Do a\n\n## Acceptance Criteria\n- One\n- Two\n## Notes\n- No",
      ["One", "Two"],
    ],
  ])("of %j", ([more, description, steps]) => {
    expect(plan([bead("a", more)]).added).toMatchObject([{ description, steps, category: "task" }]);
  });

  test.for([
    ["words", "word ".repeat(3000)],
    ["emoji", `x${"😀".repeat(5000)}`],
    ["items", "- item\n".repeat(150)],
  ])("a long run of %s is kept whole, within the limits", ([, text]) => {
    const { added, notes } = plan([bead("a", { acceptance_criteria: text, description: "why ".repeat(2000) })]);
    const [{ steps, description }] = added;
    expect(steps.join("").replace(/\s/g, "")).toBe(text.replace(/\s/g, ""));
    expect([description, ...steps].every((each) => each.length <= 4000 && each.isWellFormed())).toBe(true);
    expect(notes).toMatchObject([{ reason: expect.stringContaining("cut short") }]);
  });

  test.for([
    ["a secret in the title", { title: SECRET }, "seems to hold a secret"],
    ["a secret across a cut", { description: `${"x.".repeat(1990)}${SECRET}` }, "seems to hold a secret"],
    ["a secret beside a mask", { description: `${MASK} ${SECRET}` }, "seems to hold a secret"],
    ["no title", { title: " " }, "its title is empty"],
    ["too much text", { description: "word ".repeat(90_000) }, "too long"],
    ["an id like an option", { id: "--force" }, "its id"],
  ])("%s stops that bead and its dependants alone", ([, more, words]) => {
    const bad = bead("a", more);
    const result = plan([bad, bead("b", links("blocks", bad.id)), bead("c", links("blocks", "b")), bead("d")]);
    expect(result).toMatchObject({
      added: [{ id: 1, bead: "d" }],
      refused: [{ bead: bad.id, reason: expect.stringContaining(words) }],
      held: [{ bead: "b" }, { bead: "c" }],
    });
    expect(JSON.stringify(result)).not.toContain(SECRET);
  });
});
