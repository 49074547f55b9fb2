import { describe, expect, test } from "vitest";
import { toRoster } from "../../server/account/shapes.ts";
import { loadCrews } from "../../server/crews/load.ts";
import { plan } from "../../server/sync/plan.ts";
import { massDeletion, refusalsOf } from "../../server/sync/refusals.ts";
import { doubtAbout } from "../../server/sync/roster.ts";
import { scratch } from "../support/scratch.js";
import { EVERY_WRITE, bot, declaring, group, words } from "./accounts.js";

const rosterOf = (agents) =>
  toRoster(
    agents.map(({ isGroup, memberIds, ...row }) => ({ ...row, kind: isGroup ? "group" : "bot", members: memberIds })),
    [],
  );

const bindingsOf = ({ bots = {}, groups = {} }) => [
  ...Object.entries(bots).map(([name, id]) => ({ kind: "bot", name, id })),
  ...Object.entries(groups).map(([name, id]) => ({ kind: "group", name, id })),
];

function planned({ bots = [], groups, live = [], bound = {}, prune = false, limits }) {
  const { crews, problems } = loadCrews(scratch(declaring(bots, groups)), "UTC");
  expect(problems).toEqual([]);
  const inputs = { crews, roster: rosterOf(live), bindings: bindingsOf(bound), prune };
  const made = plan(inputs);
  return { ...made, refusals: refusalsOf(made, inputs, { argumentBytes: 100, lineBreaks: true, ...limits }) };
}

const linesOf = ({ changes, adoptions, orphans }) => [
  ...changes.map((change) =>
    [
      words(change),
      ...change.fields.map(({ field, from, to }) => `${field} ${from}>${to}`),
      ...(change.members?.add.map((name) => `+${name}`) ?? []),
      ...(change.members?.remove.map((name) => `-${name}`) ?? []),
    ].join(", "),
  ),
  ...adoptions.map(({ name, id }) => `adopt ${name} ${id}`),
  ...orphans.map(({ name }) => `leave ${name}`),
];

const ada = (live, declared) => ({
  bots: [{ name: "Ada", ...declared }],
  live: [bot("a", "Ada", live)],
  bound: { bots: { Ada: "a" } },
});
const THREE = {
  bots: ["Ada", "Bo", "Cy"],
  live: [bot("a", "Ada"), bot("b", "Bo"), bot("c", "Cy")],
  bound: { bots: { Ada: "a", Bo: "b", Cy: "c" } },
};
const grouped = (groups, live, bound) => ({
  ...THREE,
  groups: Object.entries(groups).map(([name, members]) => ({ name, members })),
  live: [...THREE.live, ...live],
  bound: { ...THREE.bound, groups: bound },
});

describe("the plan", () => {
  // oxfmt-ignore
  test.for([
    ["a new bot", { bots: [{ name: "Ada", instructions: "Count." }] }, ["create bot Ada, instructions null>Count."]],
    ["a local member", { bots: [{ name: "Ada", agent: "codex" }] }, []],
    ["fields that are not declared", ada({ description: "Mine.", title: "Clerk", hiddenFromSidebar: true }), []],
    ["other line ends and outer space", ada({ description: "a\r\nb" }, { instructions: " a\nb\n" }), []],
    ["instructions declared empty", ada({ description: "Old." }, { instructions: "" }), ["update bot Ada, instructions Old.>"]],
    ["every field", ada({}, { title: "T", avatar: { shape: "egg", color: "red" }, notify: false, hidden: true }),
      ["update bot Ada, title >T, avatarShape >egg, avatarColor >red, notify true>false, hidden false>true"]],
    ["a flag that the account does not list", ada({ notifyOnAgentUpdates: undefined }, { notify: false }), []],
    ["a bot listed with its title", ada({ name: "Ada · Clerk", title: "Clerk" }, { title: "Clerk" }), []],
    ["a bot that renamed itself", ada({ name: "Queen" }), ["update bot Ada, name Queen>Ada"]],
    ["a declared rename", ada({}, { name: "Eve", previously: "Ada" }), ["update bot Eve, name Ada>Eve"]],
    ["a rename that is not declared", ada({}, { name: "Eve" }), ["create bot Eve", "leave Ada"]],
    ["a bound bot with a namesake", { ...ada(), live: [bot("x", "Ada"), bot("a", "Ada")] }, []],
    ["two bots that swapped names", { ...THREE, live: [bot("a", "Bo"), bot("b", "Ada"), bot("c", "Cy")] },
      ["update bot Ada, name Bo>Ada", "update bot Bo, name Ada>Bo"]],
    ["a bot of that name in another case", { bots: ["Ada"], live: [bot("a", "ADA")] }, ["update bot Ada, name ADA>Ada", "adopt Ada a"]],
    ["a title or a group of that name", { bots: ["Ada"], live: [bot("x", "X", { title: "Ada" }), group("g", "Ada", ["x"])] }, ["create bot Ada"]],
    ["--prune and a bot that is not managed", { live: [bot("a", "Ada"), bot("x", "X")], bound: { bots: { Ada: "a" } }, prune: true }, ["delete bot Ada"]],
    ["--prune and a bot's binding that names a group", { live: [group("g", "G", [])], bound: { bots: { G: "g" } }, prune: true }, []],
    ["members in another order", grouped({ G: ["Ada", "Bo"] }, [group("g", "G", ["b", "a"])], { G: "g" }), []],
    ["other members", grouped({ G: ["Ada", "Cy"] }, [group("g", "G", ["a", "b"])], { G: "g" }), ["update group G, +Cy, -Bo"]],
    ["--prune and a group in the way of another", { prune: true, ...grouped({ G: ["Ada", "Bo"] },
      [group("g", "G", ["b", "c"]), group("h", "H", ["a", "b"]), group("f", "F", ["a", "c"])], { G: "g", H: "h", F: "f" }) },
      ["delete group H", "update group G, +Ada, -Cy", "delete group F"]],
  ])("%s", ([, given, lines]) => {
    const made = planned(given);
    expect(linesOf(made)).toEqual(lines);
    expect(made.refusals).toEqual([]);
  });

  test("has one order, however the files and the account list things", () => {
    const { bots, groups } = EVERY_WRITE.files["crews/shop.yaml"];
    const given = {
      bots,
      groups,
      live: EVERY_WRITE.agents,
      bound: EVERY_WRITE.files["data/bindings.json"],
      prune: true,
    };
    const reversed = { ...given, bots: bots.toReversed(), groups: groups.toReversed(), live: given.live.toReversed() };
    for (const each of [given, reversed]) {
      expect(planned(each).changes.map(words).join(", ")).toBe(
        "create bot Cy, update bot Ada, update bot Bea, update group Front, create group Back, delete group Gone, delete bot Old",
      );
    }
  });
});

describe("it refuses", () => {
  const seven = ["a", "b", "c", "d", "e", "f", "g"];
  const told = (instructions, limits) => ({ bots: [{ name: "Ada", instructions }], limits });
  // oxfmt-ignore
  test.for([
    ["an ambiguous name", { bots: ["Ada"], live: [bot("x", "Ada"), bot("y", "ada · T", { title: "T" })] }, /shop.yaml:\d+: .*ambiguous.*\(x, y\)/],
    ["a group of seven", { bots: seven, groups: [{ name: "G", members: seven }] }, /has 7 members/],
    ["a group of one", grouped({ G: ["Ada"] }, []), /has 1 member,/],
    ["two groups with one member set", grouped({ G: ["Ada", "Bo"], H: ["Bo", "Ada"] }, []), /"G" and "H" have the same members/],
    ["a new group with the members of another", grouped({ G: ["Ada", "Bo"] }, [group("h", "H", ["a", "b"])]), /"previously: H"/],
    ["a move onto the members of another", grouped({ G: ["Ada", "Bo"] }, [group("g", "G", ["a", "c"]), group("h", "H", ["a", "b"])]), /Delete that one first/],
    ["text past the limit, in bytes", told("é".repeat(51)), /102 bytes are over gbot's argument limit of 100/],
    ["a NUL", told("a\0b"), /NUL/],
    ["half a surrogate pair", told("a\ud83d"), /surrogate/],
    ["a line break through a shim", told("a\nb", { lineBreaks: false }), /\.cmd shim/],
    ["an id that gbot takes for a flag", { bots: [{ name: "Ada", title: "T" }], live: [bot("-a", "Ada")] }, /"-a", which cannot be passed/],
    ["more than the account's cap", { ...THREE, bots: ["Di"], limits: { accountCap: 3 } }, /accountCap of 3/],
  ])("%s", ([, given, reason]) => {
    expect(planned(given).refusals).toEqual([expect.stringMatching(reason)]);
  });

  test("neither a group of six nor text at the limit", () => {
    const six = seven.slice(1);
    expect(planned({ bots: six, groups: [{ name: "G", members: six }] }).refusals).toEqual([]);
    expect(planned(told("é".repeat(50))).refusals).toEqual([]);
  });
});

const numbered = (count) => Array.from({ length: count }, (_, index) => `b${index}`);
const botsOf = (count) => numbered(count).map((id) => bot(id, id));
const boundOf = (count) => ({ bots: Object.fromEntries(numbered(count).map((id) => [id, id])) });

// oxfmt-ignore
test.for([[1, 1, 0, false], [2, 6, 0, false], [2, 5, 0, true], [2, 2, 0, true], [2, 2, 9, true]])(
  "deleting %i of %i managed bots, while adopting %i, is a mass deletion: %s",
  ([deleted, managed, adopted, isMass]) => {
    const all = managed + adopted;
    const made = planned({ bots: numbered(all).slice(deleted), live: botsOf(all), bound: boundOf(managed), prune: true });
    expect(massDeletion(made) !== undefined).toBe(isMass);
  },
);

test("orphans that are gone make no deletion look smaller", () => {
  expect(massDeletion(planned({ live: botsOf(2), bound: boundOf(9), prune: true }))).toContain("2 of the 2");
});

test.for([
  ["a new, empty account", [], 0, [], "believed"],
  ["no bots, where some are bound", [], 1, [], "suddenly empty"],
  ["no bots, where some were seen", [], 0, botsOf(1), "suddenly empty"],
  ["no bots, but a group of some", [group("g", "G", ["a", "b"])], 0, [], "suddenly empty"],
  ["half of the bound bots", botsOf(2), 4, [], "believed"],
  ["another bot, but not the one that is bound", [bot("u", "Guest")], 1, [], "believed"],
  ["one of three", botsOf(1), 3, [], "lacks 2 of 3"],
  ["under half", botsOf(2), 5, [], "lacks 3 of 5"],
])("a roster of %s", ([, live, bound, seen, verdict]) => {
  expect(doubtAbout(rosterOf(live), bindingsOf(boundOf(bound)), rosterOf(seen)) ?? "believed").toContain(verdict);
});
