import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { loadConfig } from "../../server/config/load.ts";
import { loadCrews } from "../../server/crews/load.ts";
import { Ledger } from "../../server/ledger/ledger.ts";
import { tidy } from "../../server/sync/difference.ts";
import { importAccount } from "../../server/sync/import.ts";
import { plan } from "../../server/sync/plan.ts";
import { refusalsOf } from "../../server/sync/refusals.ts";
import { readBindings } from "../../server/workspace/bindings.ts";
import { workspace } from "../support/bin.js";
import { scratch } from "../support/scratch.js";

const SECRET = ["ghp", "a1B2".repeat(9)].join("_");
const bot = (id, name = id, profile = {}) => ({ id, name, kind: "bot", members: [], profile });
const group = (id, members, name = id) => ({ id, name, kind: "group", members, profile: {} });

function sessionOf(roster, files) {
  const root = scratch(files);
  const dataDir = join(root, "data");
  return {
    workspace: { root, dataDir },
    config: loadConfig(undefined),
    account: { roster: async () => roster },
    source: { retainedRoster: () => [] },
    ledger: new Ledger(dataDir),
  };
}

const crewFiles = ({ workspace: { root } }) =>
  Object.fromEntries(
    readdirSync(root, { recursive: true, withFileTypes: true })
      .map((entry) => [join(entry.parentPath, entry.name), entry])
      .filter(([path]) => path.startsWith(join(root, "crews")))
      .map(([path, entry]) => [path.slice(root.length + 1), entry.isFile() ? readFileSync(path, "utf8") : null]),
  );

// oxfmt-ignore
const AWKWARD = [
  "Ada", "ada ", "Old", "Local", "007", "1e3", "true", "no", "null", "~", "<<", "a: b", "#x", "a #x", "-", "--all", "- a", "*x",
  "@x", "[a]", "'", '"', "---", "__proto__", "Zoë", "Zoe\u0308", "研究", "🦊", "a\u00a0b", "a · Chief", "../x", "", " ", "a\nb", "a\tb",
  "\ufffd", "\ud800", "a\ufeffb", "a\x85b", "a\u2028b", "a\0b", "x".repeat(201), `key ${SECRET}`,
];
const word = fc.oneof({ arbitrary: fc.constantFrom(...AWKWARD), weight: 4 }, fc.string({ unit: "binary" }));
const prose = fc
  .array(fc.oneof(word, fc.constantFrom("\r\n", "\r", "\n\n", "\n   ", "\n\t", "Be brief. ".repeat(150))), {
    maxLength: 5,
  })
  .map((parts) => parts.join(""));
const profiles = fc.record(
  {
    instructions: prose,
    title: fc.oneof(word, fc.constant("Chief")),
    avatarShape: fc.constantFrom("", "egg", "star", "Egg"),
    avatarColor: fc.constantFrom("", "red", "#f00"),
    notify: fc.boolean(),
    hidden: fc.boolean(),
  },
  { requiredKeys: [] },
);
const rosters = fc
  .tuple(
    fc.array(fc.tuple(word, profiles, fc.boolean()), { minLength: 1, maxLength: 8 }),
    fc.array(fc.tuple(word, fc.array(fc.nat(7), { maxLength: 8 })), { maxLength: 4 }),
  )
  .map(([bots, groups]) => [
    ...groups.map(([name, members], at) =>
      group(
        `g${at}`,
        members.map((each) => `b${each % bots.length}`),
        name,
      ),
    ),
    ...bots.map(([name, profile, titled], at) =>
      bot(`b${at}`, titled && profile.title ? `${name} · ${profile.title}` : name, profile),
    ),
  ]);
const EXISTING = {
  "crews/imported.yaml": "name: mine\nbots: [{ name: Kept, previously: Former }, { name: Local, agent: codex }]\n",
};

test("whatever the account, the plan is then empty, even in a clone with no bindings", async () => {
  const property = fc.asyncProperty(rosters, fc.boolean(), async (agents, hasCrew) => {
    const roster = hasCrew ? [...agents, bot("kept", "Kept"), bot("former", "Former")] : agents;
    const session = sessionOf(roster, hasCrew ? EXISTING : {});
    const { root, dataDir } = session.workspace;
    const { adoptions, skipped } = await importAccount(session);

    const { crews, problems } = loadCrews(root, "UTC");
    expect(problems).toEqual([]);
    for (const bindings of [readBindings(dataDir), []]) {
      const inputs = { crews, roster, bindings, prune: true };
      const made = plan(inputs);
      expect([made.changes, refusalsOf(made, inputs, { argumentBytes: 100, lineBreaks: true })]).toEqual([[], []]);
    }
    for (const { id } of agents)
      expect(adoptions.some((each) => each.id === id)).toBe(!skipped.some((why) => why.includes(`(${id})`)));
    for (const { name, id } of adoptions.filter(({ kind }) => kind === "bot")) {
      const { instructions = "" } = crews.flatMap(({ bots }) => bots).find((each) => each.name === name).profile;
      const told = skipped.some((why) => why.startsWith(`The instructions of "${name}":`));
      expect(instructions).toBe(told ? "" : tidy(roster.find((each) => each.id === id).profile.instructions ?? ""));
    }
    const files = crewFiles(session);
    expect(JSON.stringify([files, skipped])).not.toContain(SECRET);
    expect(files).toMatchObject(hasCrew ? EXISTING : {});
    expect((await importAccount(session)).files).toEqual([]);
    expect(crewFiles(session)).toEqual(files);
  });
  await fc.assert(property, { numRuns: 120 });
});

test("names that YAML would read as something else are kept", async () => {
  const names = ["007", "true", "null", "a: b", "#x", "--all", "<<", "__proto__", "研究"];
  const session = sessionOf(names.map((name, at) => bot(`b${at}`, name)));
  await importAccount(session);
  expect(loadCrews(session.workspace.root, "UTC").crews[0].bots.map(({ name }) => name)).toEqual(names);
});

const seven = "abcdefg".split("");
test.for([
  ["namesakes", [bot("1", "Ada"), bot("2", "ada")], [/\(1\): another bot has that name/, /\(2\): another bot/]],
  ["a group of seven", [...seven.map((id) => bot(id)), group("G", seven)], [/two to six/]],
  ["a twin group", [bot("a"), bot("b"), group("G", ["a", "b"]), group("H", ["b", "a"])], [/\(H\).*same members/]],
  ["a group with a lost member", [bot("a"), group("G", ["a", "gone"])], [/one of its members/]],
  ["an unknown avatar", [bot("a", "a", { avatarShape: "star", avatarColor: "red" })], [/avatar shape of "a"/]],
  ["a secret", [bot("a", "a", { instructions: `Use ${SECRET}` })], [/instructions of "a".*secret/]],
  ["huge instructions", [bot("a", "a", { instructions: "é".repeat(600_000) })], [/1 MiB/]],
])("leaves out %s, and says why", async ([, roster, reasons]) => {
  const { skipped } = await importAccount(sessionOf(roster));
  expect(skipped).toEqual(reasons.map((reason) => expect.stringMatching(reason)));
});

test("a name that also finds a titled bot stays out of a second import too", async () => {
  const session = sessionOf([bot("1", "Ada · Chief", { title: "Chief" }), bot("2", "Ada · Chief")]);
  expect((await importAccount(session)).adoptions).toEqual([{ kind: "bot", name: "Ada", id: "1" }]);
  expect((await importAccount(session)).adoptions).toEqual([]);
});

test("overwrites nothing, and a later import adds only what is new", async () => {
  const mine = { "crews/Imported/ada.md": "Mine.", "crews/imported-2.txt": "Mine too." };
  const roster = [bot("a", "Ada", { instructions: "One.\r\n  Two." }), bot("b", "Ada!", { instructions: "A\nB" })];
  const session = sessionOf(roster, mine);
  const { files } = await importAccount(session);
  expect(files).toEqual(["crews/imported-3.yaml", "crews/imported-3/ada-2.md", "crews/imported-3/ada.md"]);
  const before = crewFiles(session);
  expect(before).toMatchObject({ ...mine, "crews/imported-3/ada.md": "One.\n  Two.\n" });

  roster.push(bot("c", "Cy"), group("Pair", ["a", "c"]));
  expect((await importAccount(session)).files).toEqual(["crews/imported-4.yaml"]);
  expect(crewFiles(session)).toMatchObject(before);
  expect(loadCrews(session.workspace.root, "UTC").crews[1].groups).toMatchObject([{ members: ["Ada", "Cy"] }]);
  expect((await session.ledger.rows()).map(({ type, id }) => [type, id].join(" "))).toEqual(
    ["a", "b", "c", "Pair"].map((id) => `adopted ${id}`),
  );
});

test.for([[{}], [EXISTING]])("a failure leaves no file and no binding behind", async ([files]) => {
  const session = sessionOf([bot("a", "Ada", { instructions: "One.\nTwo." })], files);
  const before = crewFiles(session);
  session.ledger.append = () => Promise.reject(new Error("the disk is full"));
  await expect(importAccount(session)).rejects.toThrow("the disk is full");
  expect([crewFiles(session), readBindings(session.workspace.dataDir)]).toEqual([before, []]);
});

test.for([
  ["an empty account", [], {}, "nothing to import"],
  ["a broken crew file", [bot("a")], { "crews/x.yaml": "bots: 3" }, "have errors"],
])("refuses %s", async ([, roster, files, words]) => {
  await expect(importAccount(sessionOf(roster, files))).rejects.toThrow(words);
});

test("the command imports through gbot, after which `sync plan --exit-code` passes", async () => {
  const place = workspace();
  const live = (id, more) => ({ id, name: id, isGroup: false, memberIds: [], ...more });
  const agents = [live("007", { title: "Spy" }), live("Bo"), live("Pair", { isGroup: true, memberIds: ["007", "Bo"] })];
  place.simulate({ agents, titlesInNames: true });
  expect((await place.run("sync", "import")).stdout).toContain("Adopted 2 bots and 1 group");
  expect(await place.run("sync", "plan", "--prune", "--exit-code")).toMatchObject({ code: 0 });
});
