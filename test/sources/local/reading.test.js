import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { readClaudeRow, skimClaudeRow } from "../../../server/sources/local/claude.ts";
import { readCodexRow } from "../../../server/sources/local/codex.ts";
import { scan } from "../../../server/sources/local/scan.ts";
import { Shelf } from "../../../server/sources/local/shelf.ts";
import { put } from "../../support/scratch.js";
import { AGENTS, claude, jsonl, machine, shiftOf, timeAt } from "./logs.js";

const READERS = { claude: readClaudeRow, codex: readCodexRow };

function spyOnFs(name) {
  const spy = vi.spyOn(fs, name);
  syncBuiltinESMExports();
  onTestFinished(() => {
    spy.mockRestore();
    syncBuiltinESMExports();
  });
  return spy;
}

/** Makes one call of `node:fs` fail on one path, which a file's mode would not do for root. */
function refuse(name, path, code = "EACCES") {
  const real = fs[name];
  spyOnFs(name).mockImplementation((given, ...rest) => {
    if (given === path) throw Object.assign(new Error(`${code}: ${path}`), { code, path, syscall: name });
    return real(given, ...rest);
  });
}

const cacheFiles = (dataDir) =>
  fs
    .readdirSync(join(dataDir, "sources"), { recursive: true, withFileTypes: true })
    .flatMap((entry) => (entry.isFile() ? join(entry.parentPath, entry.name) : []));

describe.for(AGENTS)("a $kind log", (agent) => {
  const { prompt, remark, answer, call, result, question, plan, interrupt, error, retry } = agent;
  const rows = [
    [
      agent.header(),
      prompt(90, "Préparez le café ☕"),
      remark(89, "Looking."),
      call(89, "a", "ls"),
      result(88, "a", "ok"),
    ],
    [question(87, "q", "Which?"), result(86, "q", "That"), retry(85), error(84, "API Error"), prompt(83, "Again")],
    [call(82, "b", "make"), interrupt(81), prompt(80, "Plan"), plan(79, "A plan"), prompt(78, "Go")],
    answer(77, "Which database should I use?"),
  ];
  const text = jsonl(rows);
  const lines = text.split("\n").length - 1;
  const holding = (content) => machine(agent, { [agent.file()]: content });
  /** The cards, with no trace of the folder that they came from. */
  const cardsIn = (source) => JSON.parse(JSON.stringify(shiftOf(source).cards).replaceAll(source.folder, ""));
  const clean = () => cardsIn(holding(text).open());

  /** Reads the one log as a process would, and counts the rows that it parses. */
  function reader({ dataDir, folder }) {
    const readRow = vi.fn(READERS[agent.kind]);
    const shelf = new Shelf(dataDir, "key", readRow, () => ({ steps: [] }));
    return { read: () => shelf.read(scan(folder).entries[0]).log, parsed: () => readRow.mock.calls.length };
  }

  test("reads the same in pieces as whole, wherever it is split and across restarts", () => {
    const bytes = Buffer.from(text);
    const whole = reader(holding(text)).read();
    const breaks = [...bytes.keys()].filter((index) => bytes[index] === 10 || bytes[index] > 127);
    const cut = fc.oneof(fc.nat(bytes.length), fc.constantFrom(...breaks));
    fc.assert(
      fc.property(fc.array(fc.tuple(cut, fc.boolean()), { maxLength: 8 }), (cuts) => {
        const place = holding("");
        let [process, written] = [reader(place), 0];
        for (const [end, restarts] of [...cuts.toSorted(([a], [b]) => a - b), [bytes.length, false]]) {
          fs.appendFileSync(place.path, bytes.subarray(written, (written = end)));
          if (restarts) process = reader(place);
          process.read();
        }
        expect(process.read()).toEqual(whole);
      }),
      { numRuns: 60 },
    );
  });

  test("has no row parsed twice, by one process or the next", () => {
    const place = holding(text);
    const [first, second] = [reader(place), reader(place)];
    for (const { read } of [first, first, second]) read();
    expect([first.parsed(), second.parsed()]).toEqual([lines, 0]);
    fs.appendFileSync(place.path, jsonl([call(1, "c", "ls")]));
    expect(second.read().steps.at(-1)).toMatchObject({ id: "c", line: lines + 1 });
    expect(second.parsed()).toBe(1);
  });

  test.for([
    ["shorter", jsonl([agent.header(), prompt(1, "New")])],
    ["longer", jsonl([agent.header(), prompt(1, "New"), { padding: text }])],
  ])("that is written anew, %s, is read anew", ([, content]) => {
    const { open, write } = holding(text);
    const source = open();
    shiftOf(source);
    write(agent.file(), content);
    expect(cardsIn(source)).toEqual(cardsIn(holding(content).open()));
  });

  test.for([
    ["a byte-order mark and CRLF", () => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
    ["no last line break", () => text.trimEnd()],
    ["a half-written line", () => `${text}${jsonl([call(1, "c", "ls")]).slice(0, 60)}`],
    ["lines that are no rows", () => `${text}\n\0\0\n{"a":\nnull\n[1]\n"x"\n`],
    [
      "rows of unknown types",
      () => `${text}${jsonl([{ type: "new" }, { type: "event_msg", payload: { type: "new" } }])}`,
    ],
    ["a result of several MiB", () => text.replace(/ok"/, `${"x".repeat(3 << 20)}"`)],
    [
      "a row nested deeper than the stack",
      () => text + jsonl([{}]).replace("{}", `{"a":${"[".repeat(1e5)}${"]".repeat(1e5)}}`),
    ],
  ])("with %s gives the same card", ([, content]) => {
    expect(cardsIn(holding(content()).open())).toEqual(clean());
  });

  test("with a field of the wrong type in any row still has a card", () => {
    const spoil = (value, nth, junk) => {
      let seen = 0;
      return JSON.stringify(value, (key, field) => (key !== "" && seen++ === nth ? junk : field));
    };
    const all = rows.flat(Infinity);
    fc.assert(
      fc.property(fc.nat(all.length - 1), fc.nat(12), fc.jsonValue({ maxDepth: 2 }), (index, nth, junk) => {
        const content = all.map((row, at) => spoil(row, at === index ? nth : -1, junk)).join("\n");
        expect(cardsIn(holding(content).open())).toMatchObject([{ state: expect.not.stringMatching("unknown") }]);
      }),
      { numRuns: 60 },
    );
  });

  test("that is very long keeps its name and its end", () => {
    const calls = Array.from({ length: 6500 }, (_, n) => [call(60, `c${n}`, `ls ${n}`), result(60, `c${n}`, "ok")]);
    const long = holding([agent.header(), prompt(90, "List it all"), calls, error(50, "API Error")]);
    expect(cardsIn(long.open())).toMatchObject([{ name: "shop: List it all", state: "stopped" }]);
  });

  test("outside the shift is not opened, nor is a login, nor a link", () => {
    const { open, path, write, folder } = holding(text);
    const old = new Date(timeAt(25 * 60));
    fs.utimesSync(write(agent.file(2), text), old, old);
    for (const name of ["auth.json", ".credentials.json", "history.jsonl"]) {
      fs.symlinkSync(put(join(dirname(folder), name), text), join(folder, `${name}.jsonl`));
    }
    write("auth.json", text);
    fs.symlinkSync(dirname(folder), join(folder, "up"));
    const spies = ["openSync", "readFileSync"].map(spyOnFs);
    expect(shiftOf(open()).cards).toHaveLength(1);
    const opened = spies.flatMap(({ mock }) => mock.calls.map(([given]) => String(given)));
    expect(opened.filter((given) => given.startsWith(dirname(folder)))).toEqual([path]);
  });

  test("that vanishes, even once listed, leaves no card and no error", () => {
    const { open, path } = holding(text);
    const [listed, read] = [open(), open()];
    listed.refresh();
    fs.rmSync(path);
    expect(listed.sessions(timeAt(600), timeAt(0), Infinity)).toEqual([]);
    expect(shiftOf(read)).toMatchObject({
      cards: [],
      sources: [expect.not.objectContaining({ error: expect.anything() })],
    });
  });

  test("that cannot be read is unknown", () => {
    const { open, path } = holding(text);
    refuse("openSync", path);
    expect(cardsIn(open())).toMatchObject([{ state: "unknown", headline: expect.stringContaining("--no-local") }]);
  });

  test("in a folder that cannot be listed is said to be missing", () => {
    const { open, path, folder } = holding(text);
    refuse("readdirSync", dirname(path));
    expect(shiftOf(open()).sources).toMatchObject([
      { status: "fresh", error: expect.stringContaining("may be missing") },
    ]);
    fs.rmSync(folder, { recursive: true });
    expect(shiftOf(open()).sources).toMatchObject([{ status: "failed", fix: expect.stringContaining("--source") }]);
  });

  test.for([
    ["whole", (saved) => saved],
    ["empty", () => ""],
    ["cut short", (saved) => saved.slice(0, -40)],
    ["changed", (saved) => saved.replace("database", "datum")],
    ["of the wrong shape", (saved) => saved.replace('"steps":[', '"steps":[null,')],
    ["of another version", (saved) => saved.replace('"version":1', '"version":2')],
  ])("gives the same card from a cache that is %s", ([, damage]) => {
    const { open, dataDir } = holding(text);
    const uncached = cardsIn(open());
    const [file] = cacheFiles(dataDir);
    fs.writeFileSync(file, damage(fs.readFileSync(file, "utf8")));
    expect(cardsIn(open())).toEqual(uncached);
  });

  test("is read where no cache can be written", () => {
    const { open, dataDir } = holding(text);
    put(dataDir, "a file in the way");
    expect(cardsIn(open())).toEqual(clean());
  });

  test("leaves no secret and no escape on a card or in the cache, which only its owner may read", () => {
    const secret = ["ghp", "Zx81kQp0Lm".repeat(4).slice(0, 36)].join("_");
    const words = `\u001B[2JUse ${secret}`;
    const { open, dataDir } = holding([
      [{ cwd: `/${secret}` }, { type: "turn_context", payload: { cwd: `/${secret}` } }],
      [
        { type: "custom-title", customTitle: words },
        { type: "ai-title", aiTitle: words },
      ],
      [prompt(9, words), remark(8, words), call(8, "a", words), result(8, "a", words), question(7, "q", words)],
      [plan(6, words), prompt(5, `${"a ".repeat(740)}${words}${" a".repeat(2000)}`), error(4, words)],
    ]);
    const shown = JSON.stringify(shiftOf(open()));
    const [file] = cacheFiles(dataDir);
    expect(shown).toContain("[masked]");
    expect(shown + fs.readFileSync(file, "utf8")).not.toMatch(/Zx81|\\u001b/);
    expect(fs.statSync(file).mode & 0o077).toBe(0);
  });
});

test("a tool's input that is nested deeper than the stack costs the session nothing", () => {
  const deep = `${"[".repeat(1e5)}${"]".repeat(1e5)}`;
  const rows = [claude.prompt(9, "Go"), claude.use(8, "a", "Odd", { data: "DEEP" }), claude.answer(7, "Fixed.")];
  const { open } = machine(claude, { [claude.file()]: jsonl(rows).replace('"DEEP"', deep) });
  expect(shiftOf(open()).cards).toMatchObject([{ state: "clear" }]);
});

describe("the copy of a result that Claude Code keeps for itself", () => {
  const copy = { file: "é ".repeat(2000), more: { a: 1, toolUseResult: 2 } };
  const logOf = (content, skim) => {
    const { dataDir, folder } = machine(claude, { [claude.file()]: content });
    return new Shelf(dataDir, "key", readClaudeRow, () => ({ steps: [] }), skim).read(scan(folder).entries[0]).log;
  };

  test("is not parsed", () => {
    const row = claude.result(7, "a", "ok");
    const line = Buffer.from(JSON.stringify({ ...row, toolUseResult: copy }));
    expect(skimClaudeRow(logOf([claude.prompt(9, "Go")]), line)).toEqual(row);
  });

  test("changes nothing, in any row, order of keys or spacing", () => {
    const { prompt, call, result, use, answer } = claude;
    const mixed = [{ type: "tool_result", tool_use_id: "b", content: "ok" }, { text: "And this" }];
    const rows = [
      [result(9, "early", "ok"), prompt(9, "Go"), call(8, "a", "ls"), result(7, "a", ',"toolUseResult":→', true)],
      [use(6, "b", "Odd", copy), prompt(5, mixed, { isMeta: true }), prompt(4, "Hidden", { isMeta: true })],
      answer(3, "Done."),
    ]
      .flat()
      .map((row) => Object.entries({ ...row, toolUseResult: copy }));
    const orders = fc.tuple(...rows.map((row) => fc.shuffledSubarray(row, { minLength: row.length })));
    fc.assert(
      fc.property(orders, fc.constantFrom(0, 0, 0, 1), (shuffled, indent) => {
        const content = shuffled
          .map((row) => `${JSON.stringify(Object.fromEntries(row), null, indent).replaceAll("\n", "")}\n`)
          .join("");
        expect(logOf(content, skimClaudeRow)).toEqual(logOf(content));
      }),
      { numRuns: 60 },
    );
  });
});

test("a line past the limit is passed over, and the lines after it keep their numbers", () => {
  const huge = jsonl([claude.prompt(8, "HUGE")]).replace("HUGE", "x".repeat(65 << 20));
  const content = jsonl([claude.prompt(9, "Go")]) + huge + jsonl([claude.error(7, "API Error")]);
  const { cards } = shiftOf(machine(claude, { [claude.file()]: content }).open());
  expect(cards).toMatchObject([{ measures: { wakes: { person: 1 } }, detections: [{ evidence: [{ line: 3 }] }] }]);
});
