// Opt-in: FOREMAN_REAL_GBOT names the real gbot's executable. It talks to a loopback gateway, never to an account.
import { describe, expect, test } from "vitest";
import { REAL_GBOT, realWorkspace } from "../support/gateway.js";

async function twoBots(faults = []) {
  const agents = ["Ada", "Bo"].map((name) => ({ id: `id-${name}`, name, isGroup: false, memberIds: [] }));
  const { gateway, ...space } = await realWorkspace({ agents, faults, botsReply: true });
  const sent = (name) => (gateway.account.threads[`id-${name}`] ?? []).flatMap(({ content }) => content ?? []);
  return { ...space, sent };
}

describe.skipIf(!REAL_GBOT)("the real gbot", () => {
  test("carries a task with awkward text, and a verdict", async () => {
    const space = await twoBots();
    const task = "Explain --json and --help:\n-x 'a' \"b\" $(c) 字";
    await space.json("spec", "add", "The notes exist", "--steps", "a|b");
    const { run } = await space.json("dispatch", "Ada", task, "--spec", "1");
    expect((await space.json("verify", run, "--checker", "Bo")).verdict).toBe("approve");
    expect((await space.json("spec", "pass", "1")).passes).toBe(true);
    expect(space.sent("Ada")).toEqual([expect.stringContaining(`run: ${run}\n\n${task}\n\n`)]);
    expect(space.sent("Bo")).toEqual([expect.stringMatching(/^review: /)]);
  });

  test.for([
    ["lost-reply", "sent", 1],
    ["empty-reply", "uncertain", 0],
    ["asleep", "failed", 0],
  ])("%s leaves a run %s", async ([kind, state, landed]) => {
    const space = await twoBots([{ kind, method: "sendPrompt", times: 1 }]);
    expect([(await space.json("dispatch", "Ada", "Write", "--no-spec")).state, space.sent("Ada").length]).toEqual([
      state,
      landed,
    ]);
  });
});
