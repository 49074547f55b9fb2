import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadAccount } from "../../fixtures/account/state-file.ts";
import { ROOT, until, workspace } from "../support/bin.js";
import { put } from "../support/scratch.js";

const cardOf = ({ cards }, name) => cards.find((card) => card.name === name);
const claims = ({ detections }) => detections.some(({ indicator }) => indicator === "unverified-claim");

/** The commands that open docs/done.md, as arguments. */
const documented = () =>
  [...readFileSync(join(ROOT, "docs", "done.md"), "utf8").matchAll(/^ {4}foreman (--demo [^#\n]*)/gm)].map(([, line]) =>
    line.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', "")),
  );

test("the whole shift under --demo, as the docs give it", async () => {
  const space = workspace({ config: null });
  const writer = async (...flags) => cardOf(await space.json("--demo", "report", ...flags), "Docs Writer");
  const [add, dispatch, early, verify, pass] = documented();
  const done = { code: 0, stdout: expect.stringContaining("FIXTURE") };

  expect(await space.run(...add)).toMatchObject(done);
  const sent = await space.run(...dispatch);
  const [id] = /r-[\da-f]{8}/.exec(sent.stdout);
  expect(sent).toMatchObject(done);
  const refused = await space.run(...early);
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringMatching(/^REFUSED: .*no verdict/) });
  expect(refused.stderr).toContain(`foreman --demo verify ${id}`);
  const before = await writer();
  expect([claims(before), before.runs]).toMatchObject([true, [{ run: id, spec: 1, state: "sent" }]]);

  expect(await space.run(...verify.map((word) => word.replace("RUN", id)))).toMatchObject(done);
  expect(await space.run(...pass)).toMatchObject(done);
  const after = await writer();
  expect([claims(after), after.runs]).toMatchObject([false, [{ run: id, state: "approve" }]]);

  const { stdout } = await space.run("--demo", "audit");
  expect(stdout).toMatch(new RegExp(`spec-added entry 1 pin \\w{12}\n[^]*verdict ${id} approve by `));
  expect(stdout).not.toMatch(/[\da-f]{24}/);
  expect((await space.json("--demo", "audit", "--verify")).ok).toBe(true);

  // Two hours on, the night is played afresh.
  const replayed = await writer("--now", new Date(Date.now() + 2 * 3_600_000).toISOString());
  expect(replayed.runs).toMatchObject([{ run: id, state: "approve" }]);
  const { evidence } = await space.json("--demo", "run", "show", id);
  expect(evidence.map(({ quote }) => quote)).toContain("On it.");
});

test("the example crew, once applied to the demo, does a shift too", async () => {
  const space = workspace({ config: null });
  const demo = (...args) => space.json("--demo", ...args);
  await demo("sync", "apply", "--approve");
  await demo("spec", "add", "The report exists", "--steps", "It names each bot");
  const { run } = await demo("dispatch", "foreman", "Write the report", "--spec", "1");
  expect(await demo("verify", run)).toMatchObject({ verdict: "approve", checker: "checker", fixture: true });
  expect((await demo("spec", "pass", "1")).passes).toBe(true);
});

function simulated(account) {
  const space = workspace();
  const agents = ["Ada", "Bo"].map((name) => ({ id: name.toLowerCase(), name, isGroup: false, memberIds: [] }));
  const { file, calls } = space.simulate({ agents, botsReply: true, ...account });
  const landed = () => (loadAccount(file).threads.ada ?? []).filter(({ role }) => role === "user").length;
  return { ...space, landed, sends: () => calls().filter(({ argv }) => argv.includes("send")).length };
}

test("a task that starts with a dash is refused with the way to send it", async () => {
  const space = simulated();
  expect((await space.run("dispatch", "Ada", "- list them", "--no-spec")).stderr).toContain("then --");
  expect((await space.run("dispatch", "--no-spec", "--", "Ada", "- list them")).code).toBe(0);
  expect(space.landed()).toBe(1);
});

test("a running board shows a verdict, and then an edited spec, without a restart", async () => {
  const space = simulated();
  await space.json("spec", "add", "The notes exist", "--steps", "a");
  const { run } = await space.json("dispatch", "Ada", "Write the notes", "--spec", "1");
  const { url } = await space.board();
  const shift = async () => (await fetch(`${url}/api/board`)).json();
  await until(async () => claims(cardOf(await shift(), "Ada") ?? { detections: [] }));

  await space.json("verify", run, "--checker", "Bo");
  await until(async () => cardOf(await shift(), "Ada").runs[0].state === "approve");
  expect(claims(cardOf(await shift(), "Ada"))).toBe(false);

  const path = join(space.dir, "spec.json");
  put(path, readFileSync(path, "utf8").replace("notes exist", "notes may exist"));
  const note = await until(async () => (await shift()).notes.find(({ indicator }) => indicator === "spec"));
  expect(note.summary).toContain("spec entry 1 was edited");
});

test.for([
  ["between the effect row and the send", "kill-parent-before", "uncertain", 0],
  ["after the send lands", "kill-parent-after", "sent", 1],
])("SIGKILL %s: the task is never sent again", async ([, kind, state, count]) => {
  const space = simulated({ faults: [{ kind, times: 1 }] });
  const order = ["dispatch", "Ada", "Delete the old notes", "--no-spec", "--approve"];
  expect((await space.run(...order)).signal).toBe("SIGKILL");
  expect((await space.run(...order)).code).toBe(count ? 0 : 1);
  expect((await space.json("run", "list")).runs).toMatchObject([{ state }]);
  expect([space.sends(), space.landed()]).toEqual([1, count]);
});

test.for([
  ["asleep", "failed", "417"],
  ["hang", "uncertain", "gave no answer"],
])("a send through gbot 0.4 that meets %s is %s", async ([kind, state, reason]) => {
  const space = simulated({ dialect: "0.4", faults: [{ kind, method: "sendPrompt", times: 1 }] });
  space.env.FOREMAN_GBOT_TIMEOUT = "3";
  const result = await space.json("dispatch", "Ada", "Write the notes", "--no-spec");
  expect([result, space.sends()]).toMatchObject([{ state, reason: expect.stringContaining(reason) }, 1]);
});
