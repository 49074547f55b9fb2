// Opt-in: FOREMAN_REAL_GBOT names the real gbot's executable. It talks to a loopback gateway, never to an account.
import { describe, expect, it } from "vitest";
import { demoAccount } from "../../fixtures/demo/account.ts";
import { workspace } from "../support/bin.js";
import { REAL_GBOT, realWorkspace } from "../support/gateway.js";

const NOW = "2026-12-15T07:00:00.000Z";

const verdicts = ({ cards }) =>
  cards.map(({ id, name, state, detections }) => [id, name, state, detections.map(({ summary }) => summary)]);

describe.skipIf(!REAL_GBOT)("the real gbot", () => {
  const account = demoAccount(Date.parse(NOW));

  it("gives the report that the simulated one gives, changes nothing, and goes stale when the host does", async () => {
    const simulated = workspace();
    simulated.simulate(account);
    const real = await realWorkspace(account);
    const { gateway } = real;
    const shift = await real.json("report", "--now", NOW);

    expect(shift.sources).toMatchObject([{ kind: "gbot", status: "fresh" }]);
    expect(shift.cards).toHaveLength(account.agents.filter(({ isGroup }) => !isGroup).length);
    expect(verdicts(shift)).toEqual(verdicts(await simulated.json("report", "--now", NOW)));
    expect(gateway.account).toEqual(account);

    for (const [kind, fix] of [
      ["asleep", /asleep/],
      ["unauthorized", /Sign in/],
      ["html-reply", /Try again later/],
    ]) {
      gateway.account.faults = [{ kind }];
      const stale = await real.json("report", "--now", NOW);
      expect(stale.sources).toMatchObject([{ status: "stale", fix: expect.stringMatching(fix) }]);
      expect(verdicts(stale)).toEqual(verdicts(shift));
    }
  });
});
