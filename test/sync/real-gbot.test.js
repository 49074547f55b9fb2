// Opt-in: FOREMAN_REAL_GBOT names the real gbot's executable. It talks to a loopback gateway, never to an account.
import { describe, expect, onTestFinished, test } from "vitest";
import { workspace } from "../support/bin.js";
import { startGateway } from "../support/gateway.js";
import { AWKWARD, EVERY_WRITE, shapeOf } from "./accounts.js";

const { FOREMAN_REAL_GBOT } = process.env;

describe.skipIf(!FOREMAN_REAL_GBOT)("the real gbot", () => {
  test.for([
    ["a write of every kind", EVERY_WRITE],
    ["awkward text", AWKWARD],
  ])("plans and applies %s, and then the plan is empty", async ([, { files, agents, after }]) => {
    const gateway = await startGateway({ agents, titlesInNames: true });
    onTestFinished(gateway.close);
    const space = workspace({ files });
    Object.assign(space.env, {
      FOREMAN_GBOT: FOREMAN_REAL_GBOT,
      GROK_BOT_GATEWAY_URL: gateway.url,
      GROK_BOT_GATEWAY_TOKEN: "x",
    });

    expect((await space.run("sync", "plan", "--prune", "--exit-code", "--out", "plan.json")).code).toBe(1);
    expect(gateway.account.agents).toEqual(agents);
    expect(await space.json("sync", "apply", "plan.json", "--approve")).toMatchObject({ ok: true });
    expect(shapeOf(gateway.account)).toEqual(after);
    expect(await space.json("sync", "plan", "--prune")).toMatchObject({ changes: [], adoptions: [] });
  });
});
