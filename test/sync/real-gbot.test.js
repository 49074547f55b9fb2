// Opt-in: FOREMAN_REAL_GBOT names the real gbot's executable. It talks to a loopback gateway, never to an account.
import { describe, expect, test } from "vitest";
import { REAL_GBOT, realWorkspace } from "../support/gateway.js";
import { AWKWARD, EVERY_WRITE, shapeOf } from "./accounts.js";

describe.skipIf(!REAL_GBOT)("the real gbot", () => {
  test.for([
    ["a write of every kind", EVERY_WRITE],
    ["awkward text", AWKWARD],
  ])("plans and applies %s, and then the plan is empty", async ([, { files, agents, after }]) => {
    const { gateway, ...space } = await realWorkspace({ agents, titlesInNames: true }, { files });

    expect((await space.run("sync", "plan", "--prune", "--exit-code", "--out", "plan.json")).code).toBe(1);
    expect(gateway.account.agents).toEqual(agents);
    expect(await space.json("sync", "apply", "plan.json", "--approve")).toMatchObject({ ok: true });
    expect(shapeOf(gateway.account)).toEqual(after);
    expect(await space.json("sync", "plan", "--prune")).toMatchObject({ changes: [], adoptions: [] });
  });
});
