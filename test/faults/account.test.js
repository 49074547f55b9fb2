// The commands that read or change the account, against the simulated one.
/* oxlint-disable vitest/no-standalone-expect -- `survives` calls these from its test */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { person, says } from "../../fixtures/entries.ts";
import { writeCaptureFolder } from "../../fixtures/layout.js";
import { loadConfig } from "../../server/config/load.ts";
import { soundCrews } from "../../server/workspace/site.ts";
import { unsettledEffects } from "../../server/ledger/effects.ts";
import { MINUTE } from "../../server/model/time.ts";
import { runsIn } from "../../server/folds/runs.ts";
import { readList } from "../../server/spec/store.ts";
import { workspaceAt } from "../../server/workspace/workspace.ts";
import { workspace } from "../support/bin.js";
import { bot, declaring } from "../sync/accounts.js";
import { syncing } from "../sync/bin.js";
import { giving, rowsOf, succeeds, survives, textOf, under, unless } from "./trial.js";

/** What may have been sent is not sent again until it has had time to show. */
const later = (space) => under(space, { kind: "clock", jumpMs: 11 * MINUTE });

survives("sync apply", () => {
  const space = syncing({ files: declaring(["Ada"]), agents: [bot("u", "Guest")] });
  async function isDone() {
    expect([space.shape(), space.writes().length]).toEqual([["Ada", "Guest"], 1]);
    expect(Object.keys(JSON.parse(textOf(space, "data/bindings.json")).bots)).toEqual(["Ada"]);
    expect(unsettledEffects(await rowsOf(space))).toEqual([]);
  }
  const give = giving("sync", "apply", "--approve");
  return { space, give, again: () => give(later(space)), isDone, isRefusedTwice: true };
});

survives("sync import", () => {
  const instructions = "Count the stock.\n".repeat(40).trim();
  const space = syncing({ agents: [bot("a", "Ada", { description: instructions }), bot("b", "Bo")] });
  function isDone() {
    const { crews } = soundCrews(space.dir, loadConfig(space.dir));
    expect(crews).toMatchObject([{ bots: [{ name: "Ada", profile: { instructions } }, { name: "Bo" }] }]);
  }
  return { space, give: giving("sync", "import"), isDone, isRefusedTwice: true };
});

survives("a hosted bot's piece of work", async () => {
  const space = workspace({ files: declaring(["Ada", { name: "Judge", role: "checker" }]) });
  const { calls } = space.simulate({ botsReply: true, agents: [bot("a", "Ada"), bot("j", "Judge")] });
  await succeeds(space.run("spec", "add", "Count", "--steps", "a"));
  const sentTo = (id) => calls().filter(({ argv }) => argv.includes("send") && argv.includes(id)).length;
  const runs = async () => runsIn(await rowsOf(space));
  const arrived = async () => (await runs()).filter(({ send }) => send.state === "done").length;
  const isApproved = async () => (await runs())[0].verdicts.at(-1)?.verdict === "approve";
  const passes = async () => (await readList(workspaceAt(space.dir)))[0].passes;

  const dispatch = giving("dispatch", "Ada", "Count the stock", "--spec", "1");
  const verify = async ({ run }) => run("verify", (await runs())[0].run, "--wait", "1");
  const [pass, fail] = ["pass", "fail"].map((verb) => giving("spec", verb, "1"));
  return [
    {
      name: "dispatch to a hosted bot",
      give: dispatch,
      again: unless(arrived, () => dispatch(later(space))),
      isRefusedTwice: true,
      async isDone(times) {
        expect(sentTo("a")).toBeOneOf([1, times]);
        expect(await arrived()).toBe(sentTo("a"));
      },
    },
    {
      name: "verify by a hosted checker",
      give: verify,
      again: unless(isApproved, verify),
      async isDone(times) {
        expect([await isApproved(), sentTo("a")]).toEqual([true, 1]);
        expect(sentTo("j")).toBeLessThanOrEqual(times);
      },
    },
    {
      name: "spec pass",
      give: pass,
      again: unless(passes, pass),
      isRefusedTwice: true,
      isDone: async () => expect([await passes(), (await rowsOf(space, "spec-passed")).length]).toEqual([true, 1]),
    },
    {
      name: "spec fail",
      give: fail,
      again: unless(async () => !(await passes()), fail),
      isRefusedTwice: true,
      isDone: async () => expect(await passes()).toBe(false),
    },
  ].map((scene) => ({ space, ...scene }));
});

/** A bot that waits on a person, read from a capture, of which foreman keeps a copy as it does of gbot's threads. */
function waiting() {
  const space = workspace({ config: { sources: ["capture:saved"] } });
  const thread = [
    person(Date.now() - 9 * MINUTE, "Plan the trip."),
    says(Date.now() - 8 * MINUTE, "Which hotel should I book?"),
  ];
  writeCaptureFolder(join(space.dir, "saved"), { agents: [bot("a", "Ada"), bot("b", "Bo")], threads: { a: thread } });
  async function expectEvidence(...flags) {
    const { sources, cards } = await space.json("report", ...flags);
    expect([sources, cards]).toMatchObject([[{ status: "fresh" }], [{ state: "waiting" }, { state: "quiet" }]]);
    const [{ path, line, entry }] = cards[0].detections[0].evidence;
    expect(JSON.parse(readFileSync(path, "utf8").split("\n")[line - 1]).id).toBe(entry);
  }
  return { space, expectEvidence };
}

survives("report's retained copy", () => {
  const { space, expectEvidence } = waiting();
  return { space, give: giving("report"), isDone: () => expectEvidence() };
});

survives("capture", () => {
  const { space, expectEvidence } = waiting();
  return { space, give: giving("capture", "out"), isDone: () => expectEvidence("--source", "capture:out") };
});

survives("ack", () => {
  const { space } = waiting();
  const isDone = async () => expect((await rowsOf(space)).at(-1)).toMatchObject({ type: "ack", name: "Ada" });
  return { space, give: giving("ack", "Ada"), isDone };
});
