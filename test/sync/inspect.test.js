import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadCrews } from "../../server/crews/load.ts";
import { inspect } from "../../server/sync/inspect.ts";
import { renderInspection } from "../../server/terminal/inspect.ts";
import { penOf } from "../../server/terminal/parts.ts";
import { workspace } from "../support/bin.js";
import { put, scratch } from "../support/scratch.js";

const CREW = `bots:
  - { name: Ada, title: Chief, notify: true }
  - { name: Bo, instructions_file: bo.md }
  - { name: Cy, agent: codex }
`;
const FILES = { "crews/shop.yaml": CREW, "crews/bo.md": "Count." };
const bot = (id, name, profile = {}) => ({ id, name, kind: "bot", members: [], profile });
const group = (id, name, members) => ({ id, name, kind: "group", members, profile: {} });
const ADA = bot("a", "Ada · Chief", { title: "Chief", notify: true });
const BO = bot("b", "Bo", { instructions: "Count." });
const bound = (name, id) => ({ kind: "bot", name, id });

function inspected(roster, { files, ...more } = {}) {
  const declared = loadCrews(scratch({ ...FILES, ...files }), "UTC");
  const provenanceOf = ({ position }) => ({ ...position, commit: "abcdef0123", uncommitted: position.line === 3 });
  return inspect({ declared, roster, stale: false, bindings: [], provenanceOf, ...more });
}

const statuses = ({ bots, groups }) =>
  [...bots, ...groups].map(({ name, status, drift }) => [name, status, ...drift].join(" ")).join(", ");

test.for([
  ["all as declared", [ADA, BO, group("g", "shop", ["a", "b"])], {}, "Ada in-sync, Bo in-sync, Cy local, shop in-sync"],
  [
    "drift, and a bot that renamed itself",
    [ADA, bot("b", "Rob", { instructions: "Guess." }), group("g", "shop", ["a"])],
    { bindings: [bound("Bo", "b")] },
    "Ada in-sync, Bo drifted name instructions, Cy local, shop drifted members",
  ],
  [
    "namesakes and strays",
    [BO, bot("b2", "bo"), bot("x", "Old"), bot("y", "New")],
    { bindings: [bound("Old", "x")] },
    "Ada missing, Bo ambiguous, Cy local, Old orphaned, New unmanaged, shop missing",
  ],
  ["no roster", null, {}, "Ada unknown, Bo unknown, Cy local, shop unknown"],
  ["a stale roster", [ADA], { stale: true }, "Ada in-sync, Bo unknown, Cy local, shop unknown"],
  ["a broken crew file", [ADA], { bindings: [bound("Ada", "a")], files: { "crews/shop.yaml": "[" } }, "Ada unknown"],
])("%s", ([, roster, options, expected]) => {
  expect(statuses(inspected(roster, options))).toBe(expected);
});

test("bindings are known without a roster, and slots are not", () => {
  const { bots, slots } = inspected(null, { bindings: [bound("Ada", "a")], accountCap: 50 });
  expect(bots.map((each) => each.bound)).toEqual([true, false, false]);
  expect(slots).toEqual({
    account: { used: null, cap: 50 },
    groups: [{ name: "shop", declared: 2, live: null, cap: 6 }],
  });
});

test.for([
  ["two names, whatever their case", [BO, bot("b2", " BO")], [["b", "b2"]]],
  ["a bot and a group", [BO, group("g", "Bo", [])], [["b", "g"]]],
  ["a title and a name", [ADA, bot("c", "chief")], [["a", "c"]]],
  ["a live bot and a group that is only declared", [bot("s", "Shop")], [["s", null]]],
  ["a shared title, which is none", [ADA, bot("d", "Di", { title: "Chief" })], []],
  ["a bot titled as it is named, which is none", [bot("d", "Di", { title: "di" })], []],
])("collisions: %s", ([, roster, expected]) => {
  expect(inspected(roster).collisions.map(({ agents }) => agents.map(({ id }) => id))).toEqual(expected);
});

test("reads well in 60 columns", () => {
  const roster = [bot("a", "Ada", { title: "Chief" }), bot("b", "Bo", { instructions: "" }), bot("s", "Shop")];
  const basis = { at: "2027-03-10T12:00:00Z", timezone: "UTC", fixture: false, problems: [] };
  const sources = [{ kind: "gbot", status: "fresh", observedAt: basis.at }];
  const inspection = inspected(roster, { bindings: [bound("Bo", "b")], accountCap: 50 });
  expect(renderInspection({ ...basis, sources, ...inspection }, penOf({ columns: 60 }))).toMatchInlineSnapshot(`
    "gbot: fresh, read 12:00

    1 in sync · 1 drifted · 1 local · 1 missing · 1 unmanaged

    crews/shop.yaml
      Ada   bot    in sync    line 2 · abcdef0
        the source does not give notify · matched by name, and
        not bound yet
      Bo    bot    drifted    line 3 · abcdef0
        differs in instructions · uncommitted edits
      Cy    bot    local      line 4 · abcdef0
      shop  group  missing    line 1 · abcdef0

    On the account only
      Shop  bot    unmanaged  s

    Name collisions
      - "Shop" is the name or title of the bot Shop (s) and the
        group shop (declared)

    Slots
      - The account: 3 of 50
      - shop: 2 of 6 declared
    "
  `);
});

test("the command gives each bot's commit and uncommitted edits, with no source at all", async () => {
  const place = workspace({ files: FILES, config: { accountCap: 9 } });
  const { dir, env } = place;
  const author = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  const git = (...args) => execFileSync("git", [...author, ...args], { cwd: dir, env, encoding: "utf8" }).trim();
  const commit = () => (git("add", "."), git("commit", "-qm", "Declare"), git("rev-parse", "HEAD"));
  git("init", "-q");
  const first = commit();
  put(join(dir, "crews/bo.md"), "Count twice.");
  const second = commit();
  put(join(dir, "crews/bo.md"), "Count thrice.");
  put(join(dir, "crews/new.yaml"), "bots: [{ name: Di }]");

  const { bots, slots } = await place.json("inspect");
  expect(bots.slice(0, 3).map(({ provenance }) => provenance)).toEqual([
    { file: "crews/new.yaml", line: 1, commit: null, uncommitted: true, pack: null },
    { file: "crews/shop.yaml", line: 2, commit: first, uncommitted: false, pack: null },
    {
      file: "crews/shop.yaml",
      line: 3,
      instructionsFile: "crews/bo.md",
      commit: second,
      uncommitted: true,
      pack: null,
    },
  ]);
  expect(slots.account).toEqual({ used: null, cap: 9 });
  const { stdout, code } = await place.run("inspect");
  expect([code, /missing|not live/.test(stdout), stdout.includes("4 unknown")]).toEqual([0, false, true]);
});

test("once the source is stale, neither command calls a bot missing", async () => {
  const place = workspace({ files: FILES });
  const agents = [{ id: "b", name: "Bo", description: "Count.", isGroup: false, memberIds: [] }];
  place.simulate({ agents });
  expect(statuses(await place.json("inspect"))).toBe("Ada missing, Bo in-sync, Cy local, shop missing");
  place.simulate({ agents, faults: [{ kind: "unauthorized" }] });
  expect(statuses(await place.json("inspect"))).toBe("Ada unknown, Bo in-sync, Cy local, shop unknown");
  expect((await place.run("crew", "status")).stdout).toMatch(
    /shown as it was then[^]*Ada +unknown +unknown\n +Bo +was live/,
  );
});
