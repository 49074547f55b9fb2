import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { loadCrews } from "../../server/crews/load.ts";
import { describeProblem } from "../../server/model/crew.ts";
import { put, scratch } from "../support/scratch.js";

const REPOSITORY = fileURLToPath(new URL("../..", import.meta.url));
const BROKEN = join(REPOSITORY, "fixtures/broken/crews");

const load = (files) => loadCrews(scratch(files), "UTC");
const one = (text, files) => load({ "crews/a.yaml": text, ...files });
const said = ({ problems }) => problems.map(describeProblem);
const containing = (...parts) => parts.map((part) => expect.stringContaining(part));
const bot = (keys) => `bots:\n  - { name: scout, ${keys} }\n`;
const named = (...names) => `bots:\n${names.map((name) => `  - name: ${name}\n`).join("")}`;
const routine = (schedule) => `routines: [{ name: r, schedule: "${schedule}", prompt: Go. }]`;

test("the example crew loads clean", () => {
  const { crews, problems } = loadCrews(REPOSITORY, "UTC");
  expect(problems).toEqual([]);
  expect(crews).toMatchObject([
    {
      bots: [
        { name: "foreman", budget: 40, needsApproval: ["publish"], instructionsFile: "crews/foreman.md" },
        { name: "checker", role: "checker" },
        { name: "builder", local: { agent: "codex" } },
        { name: "reviewer", role: "checker", local: { agent: "opencode" } },
      ],
      groups: [{ name: "foreman-core", members: ["foreman", "checker"] }],
    },
  ]);
});

describe("a good file", () => {
  test("leaves unmanaged what it does not declare", () => {
    expect(one(named("scout")).crews[0].bots).toStrictEqual([
      {
        name: "scout",
        previously: [],
        crew: "a",
        position: { file: "crews/a.yaml", line: 2, column: 11 },
        profile: {},
        needsApproval: [],
        thresholds: {},
        ignore: [],
        routines: [],
      },
    ]);
  });

  test.each([
    [
      "title: Lead, avatar: { shape: hex, color: red }",
      { profile: { title: "Lead", avatarShape: "hex", avatarColor: "red" } },
    ],
    ["notify: off, hidden: Yes", { profile: { notify: false, hidden: true } }],
    ["title: 1.10, previously: 007", { profile: { title: "1.10" }, previously: ["007"] }],
    ["previously: [Scout, 0x1F, true]", { previously: ["Scout", "0x1F", "true"] }],
    ["agent: acme, command: [acme, --port, 08080]", { local: { agent: "acme", command: ["acme", "--port", "08080"] } }],
    ["agent: Codex, model: 4.10, role: Checker", { local: { agent: "codex", model: "4.10" }, role: "checker" }],
    ["thresholds: { stallMinutes: 0.5 }, ignore: [loop]", { thresholds: { stallMinutes: 0.5 }, ignore: ["loop"] }],
  ])("reads %s", (keys, expected) => {
    expect(one(bot(keys))).toMatchObject({ crews: [{ bots: [expected] }], problems: [] });
  });

  const text = "bots:\n  - name: 007\n    instructions: |\n      Zoë\n      two\n";
  test.each([
    ["CRLF", text.replaceAll("\n", "\r\n")],
    ["CR", text.replaceAll("\n", "\r")],
    ["a byte-order mark", `\uFEFF${text}`],
    ["UTF-16", Buffer.from(`\uFEFF${text}`, "utf16le")],
    ["document markers", `---\n${text}---\n`],
    ["JSON with tabs", JSON.stringify({ bots: [{ name: "007", instructions: "Zoë\r\ntwo" }] }, null, "\t")],
    ["a merge key", 'bots:\n  - <<: { name: 007 }\n    instructions: "Zoë\\ntwo"\n'],
  ])("may be saved with %s", (_, content) => {
    const bots = [{ name: "007", profile: { instructions: "Zoë\ntwo" } }];
    expect(one(content)).toMatchObject({ crews: [{ bots }], problems: [] });
  });

  test("shares values through anchors", () => {
    const { crews } = one("bots:\n  - &base { name: a, agent_budget: 5 }\n  - { <<: *base, name: b }\n");
    expect(crews[0].bots[1]).toMatchObject({ name: "b", budget: 5 });
  });

  test.each([
    ["", "@daily", "Asia/Tokyo"],
    ["timezone: Europe/Oslo\n", "@daily", "Europe/Oslo"],
    ["timezone: Europe/Oslo\n", "TZ=UTC @daily", "UTC"],
  ])("takes the nearest zone: %j, %s", (head, schedule, zone) => {
    const { crews } = loadCrews(scratch({ "crews/a.yaml": head + bot(routine(schedule)) }), "Asia/Tokyo");
    expect(crews[0].bots[0].routines[0].schedule.timezone).toBe(zone);
  });

  test.each([
    [bot(routine("* * * * *")), "under 5 minutes"],
    [bot("role: cheker"), 'Did you mean "checker"?'],
    [`${named("scout")}    instructions: Post it in #general\n`, "3:30: YAML drops the rest"],
  ])("keeps its crew through a warning: %s", (content, message) => {
    const declared = one(content);
    expect(declared).toMatchObject({ crews: [{ name: "a" }], problems: [{ severity: "warning" }] });
    expect(said(declared)).toEqual(containing(message));
  });
});

describe("the folder", () => {
  test("may be absent", () => expect(load({})).toEqual({ crews: [], problems: [] }));
  test("cannot be a file", () => expect(said(load({ crews: "" }))).toEqual(containing("has to be a folder")));

  test("holds crews only at its top, and not in what editors leave", () => {
    const others = [".a.yaml", "#a.yaml#", "a.yaml~", "~$a.yaml", "a.yaml.swp", "workflows/w.yaml", "d.yaml/e.yaml"];
    const files = Object.fromEntries(others.map((name) => [`crews/${name}`, "["]));
    const declared = load({ ...files, "crews/b.YML": "bots: []", "crews/a.Yaml": "bots: []" });
    expect(declared).toMatchObject({ crews: [{ name: "a" }, { name: "b" }], problems: [] });
  });

  test("loads the rest around a link to nothing", () => {
    const root = scratch({ "crews/b.yaml": "bots: []" });
    symlinkSync(join(root, "gone"), join(root, "crews/a.yaml"));
    expect(loadCrews(root, "UTC")).toMatchObject({ crews: [{ name: "b" }], problems: [{ file: "crews/a.yaml" }] });
  });
});

describe("groups", () => {
  test.each([
    [1, 0],
    [2, 1],
    [6, 1],
    [7, 0],
  ])("%i hosted members make %i", (size, count) => {
    expect(one(named(..."abcdefg".split("").slice(0, size))).crews[0].groups).toHaveLength(count);
  });

  test("an empty list means none", () => expect(one(`${named("x", "y")}groups: []`).crews[0].groups).toEqual([]));

  const mixed = `${named("x")}groups: [{ name: g, previously: old, members: [x, SCOUT] }]`;
  test("members may be of another crew, and are spelled as declared", () => {
    const { crews } = one(mixed, { "crews/b.yaml": named("Scout") });
    expect(crews[0].groups).toMatchObject([{ name: "g", previously: ["old"], members: ["x", "Scout"] }]);
  });

  test.each([bot("colour: red"), "bots:\n\t- name: scout", "bots: [{ nmae: scout }]", "bost: [{ name: scout }]"])(
    "a member in a broken file is no second error: %j",
    (broken) => {
      const { crews, problems } = one(mixed, { "crews/b.yaml": broken });
      expect(crews.map(({ name }) => name)).toEqual(["a"]);
      expect(new Set(problems.map(({ file }) => file))).toEqual(new Set(["crews/b.yaml"]));
    },
  );

  test("a broken file does not excuse a member that it never names", () => {
    expect(said(one(mixed, { "crews/b.yaml": "[" }))[0]).toContain('"SCOUT" is declared in no crew');
  });
});

describe("instructions_file", () => {
  test.each(["../text/s.md", "..\\text\\s.md"])("%s is read as clean text", (path) => {
    const { crews } = one(bot(`instructions_file: '${path}'`), { "text/s.md": "\uFEFF\r\nOne\r\nTwo\r\n" });
    expect(crews[0].bots[0]).toMatchObject({ profile: { instructions: "One\nTwo" }, instructionsFile: "text/s.md" });
  });

  test.each([
    ["../notes.md", "outside the workspace"],
    ["data/notes.md", "private"],
    [".git/config", "private"],
    ["vendor/.git/config", "private"],
  ])("cannot be %s, directly or through a link", (target, message) => {
    const root = join(scratch(), "workspace");
    put(
      join(root, "crews/a.yaml"),
      `${bot(`instructions_file: ../${target}`)}  - { name: b, instructions_file: link.md }`,
    );
    symlinkSync(put(join(root, target), "Not for the account."), join(root, "crews/link.md"));
    expect(said(loadCrews(root, "UTC"))).toEqual(containing(message, message));
  });
});

describe("a broken file", () => {
  const fixtures = {
    "colon-in-text.yaml": '3:19: This reads as a key within a value. Put text that holds ": " in quotes',
    "duplicate-bot.yaml": '3:11: A bot named "Scout" is already declared at crews/a.yaml:2.',
    "instructions-outside-workspace.yaml": '3:24: "../../notes.md" leads outside the workspace.',
    "later-version.yaml": '1:10: "version" is later than 1',
    "local-member-in-group.yaml": '6:22: "builder" is a local member',
    "missing-dash.yaml": '3:5: "name" is set twice.',
    "missing-instructions-file.yaml": '3:24: There is no file "crews/scout.md".',
    "mistyped-key.yaml": '3:5: Unknown key "instrutions". Did you mean "instructions"?',
    "never-fires.yaml": '6:19: "0 0 31 2 *" never fires',
    "tab-indent.yaml": "2:1: YAML cannot be indented with tabs.",
    "two-documents.yaml": "2:1: A second YAML document",
    "unknown-colour.yaml": '3:22: "color" cannot be "grey". Did you mean "gray"?',
    "unknown-member.yaml": '6:21: "scuot" is declared in no crew. Did you mean "scout"?',
    "unquoted-alias.yaml": "6:19: YAML lets no value start with @.",
    "unquoted-cron.yaml": "6:19: YAML reads a value that starts with * as an alias.",
  };
  test.each(readdirSync(BROKEN))("%s", (name) => {
    const declared = one(readFileSync(join(BROKEN, name)));
    expect(declared.crews).toEqual([]);
    expect(said(declared)).toEqual(containing(`crews/a.yaml:${fixtures[name]}`));
  });

  const bomb = Array.from({ length: 12 }, (_, i) => `k${i + 1}: &k${i + 1} [${`*k${i}, `.repeat(9)}]`).join("\n");
  test.each([
    ['Did you mean "agent_budget"?', bot("agentBudget: 4")],
    ['Did you mean "agent_budget"?', bot("budget: 4")],
    ['Did you mean "stallMinutes"?', bot("thresholds: { stall_minutes: 4 }")],
    ['Did you mean "silent-bot"?', bot("ignore: [Silent_Bot]")],
    ['Did you mean "codex"?', bot("agent: codx")],
    ['Did you mean "Europe/Berlin"?', `timezone: Europe/Berln\n${bot(routine("@daily"))}`],
    ['Add "agent"', bot("model: m")],
    ["Keep one", bot("instructions: x, instructions_file: a.yaml")],
    ["has to be a list", bot("needs_approval: publish")],
    ["has to be a whole number", bot("agent_budget: 1.5")],
    ["has to be true or false", bot("notify: sometimes")],
    ['An item of "previously" has no value', bot("previously: [null]")],
    ['"groups" has no value', `${named("x")}groups:`],
    ['"name" is missing', "bots: [{ title: x }]"],
    ['"name" is empty', named('" "')],
    ["one line", named('"a\\e[2Jb"')],
    ["two routines", bot("routines: [&r { name: r, schedule: '@daily', prompt: p }, *r]")],
    ["in this group twice", `${named("x")}groups: [{ name: g, members: [x, X] }]`],
    ['former name "scout"', `${named("scout")}  - { name: b, previously: scout }`],
    ["The file has to be a set of keys", "- name: scout"],
    ["declares nothing", "# later\n"],
    ["Line 2 of", Buffer.from(named("Zoë"), "latin1")],
    ["1 MiB", "#".repeat(2 ** 20 + 1)],
    ["32 levels", "[".repeat(100_000)],
    ["32 levels", "- ".repeat(100_000)],
    ["aliases expand", `k0: &k0 [x]\n${bomb}`],
    ["aliases expand", "bots: &a [*a]"],
    ["aliases expand", "&a { <<: *a }"],
    ["aliases expand", `a: &a [${"x,".repeat(1000)}]\nbots: [${"*a,".repeat(200)}]`],
    ["500 aliases", `a: &a x\nb: [${"*a,".repeat(501)}]`],
  ])("%#: %s", (message, content) => {
    const declared = one(content);
    expect(declared.crews).toEqual([]);
    expect(said(declared)).toEqual(containing(message));
  });

  test("names a no-break space before the errors that it sets off", () => {
    expect(said(one("name:\u00A0a\nbots: []"))[0]).toContain("1:6: This is a no-break space");
  });

  test("gives faults of every kind at once, in reading order", () => {
    const lines = [
      "bots:",
      "  - name: x",
      "    titel: t",
      "    instructions_file: none.md",
      `    ${routine("61 * * * *")}`,
    ];
    const { problems } = one([...lines, "  - name: X", "groups: [{ name: g, members: [nobody] }]"].join("\n"));
    expect(problems.map(({ line }) => line)).toEqual([3, 4, 5, 6, 7]);
  });

  test.each([
    ["bot", named("Zoë"), named("ZOE\u0308")],
    ["crew", named("p", "q"), `name: A\n${named("x", "y")}`],
    ["group", named("p", "q"), "bots: []\ngroups: [{ name: A, members: [p, q] }]"],
  ])("is the later of two that declare one %s", (kind, first, second) => {
    const declared = one(first, { "crews/b.yaml": second });
    expect(declared).toMatchObject({ crews: [{ name: "a" }], problems: [{ file: "crews/b.yaml" }] });
    expect(said(declared)).toEqual(containing(`A ${kind} named`));
  });

  test("lists a hundred problems, then says that more follow", () => {
    const messages = said(one(`bots:\n${"  - {}\n".repeat(300)}`));
    expect(messages.slice(100)).toEqual(containing("More problems follow"));
  });

  test("any edit of the example gives a crew or an error, and no control character", () => {
    const example = readFileSync(join(REPOSITORY, "crews/foreman-core.yaml"), "utf8");
    const root = scratch({ "crews/foreman.md": "Lead." });
    const typed = fc.string({ unit: fc.constantFrom(...'-:[]{}*&!|>"#@%?,<\t\n 0a\u001b'.split("")), maxLength: 4 });
    fc.assert(
      fc.property(fc.nat(example.length), fc.nat(30), typed, (at, cut, insert) => {
        put(join(root, "crews/a.yaml"), example.slice(0, at) + insert + example.slice(at + cut));
        const declared = loadCrews(root, "UTC");
        expect(declared.crews.length === 0).toBe(declared.problems.some((p) => p.severity === "error"));
        expect(said(declared).join("")).not.toMatch(/\p{Cc}/u);
      }),
      { numRuns: 200 },
    );
  });
});
