import fs from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { openMonitor } from "../../../server/monitor/monitor.ts";
import { judgeOnce } from "../../../server/monitor/settled.ts";
import { judge } from "../../../server/shift/judge.ts";
import { Shelf } from "../../../server/sources/local/shelf.ts";
import { put, scratch } from "../../support/scratch.js";
import { AGENTS, jsonl, timeAt } from "./logs.js";

/** `ago` is the present, or with `replays` the moment that --now names. */
function place(agent) {
  const root = scratch();
  const folder = join(root, agent.kind === "claude" ? "projects" : "sessions");
  let [writes, caches] = [0, 0];
  fs.mkdirSync(folder);
  onTestFinished(() => vi.useRealTimers());
  async function monitorAt({ ago, replays, config = {} }, data) {
    put(join(root, "foreman.config.json"), JSON.stringify({ timezone: "UTC", ...config }));
    vi.setSystemTime(timeAt(replays ? -9999 : ago));
    const options = {
      sources: [{ kind: agent.kind, path: folder }],
      local: true,
      now: replays ? timeAt(ago) : undefined,
    };
    const monitor = await openMonitor({ root, dataDir: join(root, data) }, options);
    await monitor.refresh();
    return monitor;
  }
  return {
    /** `edit` gives a file's new content from its old. */
    change(file, edit, moves = false) {
      const path = join(folder, file);
      const draft = moves ? `${path}.new` : path;
      fs.mkdirSync(dirname(path), { recursive: true });
      fs.writeFileSync(draft, edit(fs.existsSync(path) ? fs.readFileSync(path, "utf8") : ""));
      fs.renameSync(draft, path);
      // Two writes may fall within one tick of the file system's clock.
      fs.utimesSync(path, 0, timeAt(-writes++) / 1000);
    },
    remove: (file) => fs.rmSync(join(folder, file), { force: true }),
    cached: async (view) => JSON.stringify(judgeOnce(await monitorAt(view, "data")), null, 1),
    uncached: async (view) => JSON.stringify(judge((await monitorAt(view, `empty-${caches++}`)).inputs()), null, 1),
  };
}

describe.for(AGENTS)("$kind sessions that were judged before", (agent) => {
  const { header, prompt, remark, answer, call, result, question, plan, interrupt, error, retry } = agent;
  const DEEDS = [
    (ago) => prompt(ago, "Fix the cart"),
    (ago) => remark(ago, "Looking."),
    (ago) => answer(ago, "The cart is fixed."),
    (ago) => answer(ago, "Which database should I use?"),
    (ago) => answer(ago, "I’ll look into it now."),
    (ago) => call(ago, "open", "make"),
    (ago) => result(ago, "open", "ok"),
    (ago) => ["a", "b", "c"].map((id) => [call(ago, id + ago, "make"), result(ago, id + ago, "no", true)]),
    (ago) => question(ago, "open", "Which?"),
    (ago) => plan(ago, "A plan"),
    (ago) => error(ago, "API Error"),
    interrupt,
    retry,
  ];
  const [helper] = Object.keys(agent.subagent([]));
  const FILES = [agent.file(1), agent.file(3), helper];

  test("give the shift that judging afresh gives, whatever happens to the logs, the clock and the config", async () => {
    const deeds = fc.array(fc.tuple(fc.constantFrom(...DEEDS), fc.constantFrom(0, 1, 4, 25)), {
      minLength: 1,
      maxLength: 6,
    });
    const how = fc.constantFrom("append", "append", "append", "replace", "cut", "edit", "remove");
    const change = fc.record({ file: fc.constantFrom(...FILES), how, deeds, keeps: fc.nat(100) });
    const round = fc.record({
      changes: fc.array(change, { minLength: 1, maxLength: 3 }),
      configs: fc.tuple(
        ...[0, 1].map(() => fc.record({ shiftHours: fc.constantFrom(1, 2, 24), stallMinutes: fc.constantFrom(1, 20) })),
      ),
      looks: fc.array(
        fc.tuple(fc.constantFrom(-30, -1, 0, 1, 2, 4, 6, 20, 21, 35, 56, 59, 60, 90), fc.boolean(), fc.nat(4)),
        {
          minLength: 4,
          maxLength: 8,
        },
      ),
    });
    const property = fc.asyncProperty(fc.array(round, { minLength: 1, maxLength: 3 }), async (rounds) => {
      const logs = place(agent);
      let ago = 3000;
      for (const { changes, configs, looks } of rounds) {
        for (const { file, how, deeds, keeps } of changes) {
          const rows = deeds.map(([deed, gap]) => deed((ago -= gap)));
          const text = jsonl(file === helper ? agent.subagent(rows)[helper] : [header(), rows]);
          if (how === "append") logs.change(file, (old) => old + text);
          else if (how === "replace") logs.change(file, () => text);
          else if (how === "cut") logs.change(file, (old) => old.slice(0, (old.length * keeps) / 100));
          else if (how === "edit") logs.change(file, (old) => old.replaceAll("cart", "shop") + text, true);
          else logs.remove(file);
        }
        for (const [later, replays, odds] of looks) {
          const view = { ago: ago - later, replays, config: configs[odds === 0 ? 1 : 0] };
          expect(await logs.cached(view)).toBe(await logs.uncached(view));
        }
      }
    });
    await fc.assert(property, { numRuns: 25 });
  });

  test.for([
    ["has ended", answer(8, "Done."), 0],
    ["waits on you", answer(8, "Which database should I use?"), 0],
    ["is still at work", call(8, "a", "make"), 1],
  ])("are read again only if time can change them: one that %s", async ([, rows, times]) => {
    const logs = place(agent);
    logs.change(agent.file(), () => jsonl([header(), prompt(9, "Go"), rows]));
    await logs.cached({ ago: 1 });
    const read = vi.spyOn(Shelf.prototype, "read");
    onTestFinished(() => read.mockRestore());
    const again = await logs.cached({ ago: 0 });
    expect(read).toHaveBeenCalledTimes(times);
    expect(again).toBe(await logs.uncached({ ago: 0 }));
  });

  test("come to rest when a subagent has been silent for long, though it was late before that", async () => {
    const logs = place(agent);
    const config = { stallMinutes: 1 };
    logs.change(agent.file(), () => jsonl([header(), prompt(12, "Go"), answer(11, "Done.")]));
    logs.change(helper, () => jsonl(agent.subagent([call(10, "a", "make")])[helper]));
    expect(JSON.parse(await logs.cached({ ago: 8, config })).cards).toMatchObject([{ state: "stopped" }]);
    expect(JSON.parse(await logs.cached({ ago: 4, config })).cards).toMatchObject([{ state: "clear" }]);
  });

  test("are at work again for a moment at which a subagent was", async () => {
    const logs = place(agent);
    logs.change(agent.file(), () => jsonl([header(), prompt(32, "Go"), answer(31, "Done.")]));
    logs.change(helper, () => jsonl(agent.subagent([call(30, "a", "make")])[helper]));
    await logs.cached({ ago: 0 });
    expect(JSON.parse(await logs.cached({ ago: 29, replays: true })).cards).toMatchObject([{ working: true }]);
  });

  test("do not tell apart two rows that came to share a line", async () => {
    const logs = place(agent);
    logs.change(agent.file(), () => jsonl([header(), prompt(9, "Go"), call(8, "a", "make")]).trimEnd());
    await logs.cached({ ago: 0 });
    logs.change(agent.file(), (old) => old + jsonl([call(7, "b", "ls")]));
    expect(await logs.cached({ ago: 0 })).toBe(await logs.uncached({ ago: 0 }));
  });

  test("do not hide an edit in the middle of a log that was saved anew", async () => {
    const logs = place(agent);
    const calls = (ago) => Array.from({ length: 9 }, (_, n) => call(ago, `${ago}-${n}`, `ls ${n}`));
    logs.change(agent.file(), () => jsonl([header(), calls(9), prompt(8, "Fix the cart"), calls(7)]));
    await logs.cached({ ago: 0 });
    logs.change(agent.file(), (old) => old.replaceAll("cart", "till") + jsonl([answer(6, "Done.")]), true);
    expect(await logs.cached({ ago: 0 })).toContain("Fix the till");
  });
});
