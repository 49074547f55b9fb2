import { chmodSync, existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { effectsIn } from "../../server/ledger/effects.ts";
import { Ledger } from "../../server/ledger/ledger.ts";
import { pinOf } from "../../server/spec/entry.ts";
import { workspace } from "../support/bin.js";
import { put } from "../support/scratch.js";
import { EXPORT, bead, jsonl } from "./beads.js";

const STAND_IN = fileURLToPath(new URL("./stand-in.js", import.meta.url));

/** Entries 1 and 2 are beads p-1 and p-2. The stand-in is on PATH as br. */
async function tracked({ approved = [1] } = {}) {
  const space = workspace({ files: { [EXPORT]: jsonl(bead("p-1"), bead("p-2")) } });
  const { dir: root, home, env } = space;
  const ledger = new Ledger(join(root, "data"));
  const agents = ["Ada", "Checker"].map((name) => ({ id: name.toLowerCase(), name, isGroup: false, memberIds: [] }));
  space.simulate({ agents, botsReply: true });
  async function approve(id) {
    const { run } = await space.json("dispatch", "Ada", "Write the notes", "--spec", String(id));
    await space.json("verify", run, "--checker", "Checker");
  }
  const configure = (beads) => put(join(root, "foreman.config.json"), { beads });
  configure({ program: "br" });
  await space.json("spec", "import");
  for (const id of approved) await approve(id);
  chmodSync(put(join(home, "br"), `#!/bin/sh\nexec node "${STAND_IN}" "$@"\n`), 0o755);
  env.PATH = `${home}:${env.PATH}`;
  const set = (state) => put(join(root, "tracker.json"), { beads: { "p-1": "open", "p-2": "open" }, ...state });
  set();
  const log = join(root, "calls.jsonl");
  const calls = () =>
    (existsSync(log) ? readFileSync(log, "utf8").trim().split("\n") : []).map((line) => JSON.parse(line));
  return {
    root,
    json: (...args) => space.json(...args),
    approve,
    configure,
    set,
    calls,
    closes: () => calls().filter(([command]) => command === "close").length,
    pass: (id = 1) => space.run("spec", "pass", String(id)),
    closing: async () => (await space.json("spec", "pass", "1")).closing,
    effects: async () =>
      [...effectsIn(await ledger.rows()).values()].filter(({ kind }) => kind === "bead").map(({ state }) => state),
  };
}

test("a pass closes the bead once, even if a person opens it again", async () => {
  const { pass, closing, calls, closes, effects, set } = await tracked();
  expect(await pass()).toMatchObject({ code: 0, stdout: expect.stringContaining("Closed bead p-1.") });
  expect(calls()[1]).toEqual(["close", expect.stringMatching(/^--reason=foreman spec entry 1 passed/), "--", "p-1"]);
  set();
  expect([await closing(), closes(), await effects()]).toEqual([{ state: "earlier" }, 1, ["done"]]);
});

test("one writer at a time", async () => {
  const { pass, calls } = await tracked({ approved: [1, 2] });
  await Promise.all([1, 2, 1, 2].map(pass));
  expect(["111222", "222111"]).toContain(
    calls()
      .map((args) => args.at(-1).at(-1))
      .join(""),
  );
});

test.for([
  [{ beads: { "p-1": "closed" } }, "already", 0],
  [{ beads: { "p-1": "tombstone" } }, "already", 0],
  [{ beads: { "p-12": "open" } }, "failed", 0],
  [{ fault: "wraps" }, "closed", 1],
])("a tracker with %j", async ([state, outcome, count]) => {
  const { closing, closes, set } = await tracked();
  set(state);
  expect([(await closing()).state, closes()]).toEqual([outcome, count]);
});

test.for([
  ["fails", "database is locked"],
  ["declines", "still open: Skipped: blocked by p-0"],
  ["garbles", "not valid JSON"],
])("where it %s, the entry passes and a second pass closes", async ([fault, words]) => {
  const { pass, closing, effects, set, json } = await tracked();
  set({ fault });
  expect(await pass()).toMatchObject({ code: 1, stdout: expect.stringContaining(words) });
  expect((await json("spec", "list")).entries[0].status).toBe("passed");
  set();
  expect([await closing(), await effects()]).toEqual([{ state: "closed" }, ["failed", "done"]]);
});

test.for([
  ["kills before", "open", "closed", 2],
  ["kills after", "closed", "already", 1],
])("a crash (%s) is settled by looking", async ([fault, status, state, count]) => {
  const { pass, closing, closes, effects, set } = await tracked();
  set({ fault });
  expect([(await pass()).signal, await effects()]).toEqual(["SIGKILL", ["executing"]]);
  set({ beads: { "p-1": status } });
  expect([await closing(), closes(), await effects()]).toEqual([{ state }, count, ["done"]]);
});

test("no program runs without a verdict, or without a usable config", async () => {
  const { pass, closing, configure, calls } = await tracked();
  expect((await pass(2)).stderr).toContain("REFUSED");
  configure({});
  expect(await closing()).toBeUndefined();
  for (const [beads, words] of [
    [{ program: "./br" }, "foreman.config.json:"],
    [{ program: "br", dir: "gone" }, "there is no"],
  ]) {
    configure(beads);
    expect(await closing()).toMatchObject({ state: "failed", error: expect.stringContaining(words) });
  }
  expect(calls()).toEqual([]);
});

test("in a fresh clone, an edit with a recomputed pin closes nothing", async () => {
  const { root, approve, closing, calls } = await tracked({ approved: [] });
  rmSync(join(root, "data"), { recursive: true });
  const spec = JSON.parse(readFileSync(join(root, "spec.json"), "utf8"));
  const edited = { ...spec.entries[0], bead: "p-2" };
  put(join(root, "spec.json"), { ...spec, entries: [{ ...edited, pin: pinOf(edited) }] });
  await approve(1);
  expect([await closing(), calls()]).toMatchObject([{ state: "failed", error: "spec entry 1 is unattested" }, []]);
});
