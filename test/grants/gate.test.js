import { expect, it } from "vitest";
import { gate, grantsOf } from "../../server/grants/gate.ts";
import { NOW, PAST, grant } from "./make.js";

const bot = { name: "Scout", previously: ["Ranger"], needsApproval: ["Publish"] };
const until = (time) => ({ expiresAt: new Date(time).toISOString() });
const own = (scopes, more) => grant("Scout", "github", scopes, more);

it.each([
  ["a covered scope", [own()], {}, "allowed", "covers read"],
  ["other letter case", [grant("SCOUT", "GitHub", ["READ"])], {}, "allowed", "covers"],
  ["a former name", [grant("ranger", "github")], {}, "allowed", "Scout's"],
  ["the last moment", [own(["read"], until(NOW + 1))], {}, "allowed", "covers"],
  ["a live grant beside an expired one", [own(["read"], until(PAST)), own()], {}, "allowed", "covers"],
  ["another bot's grant", [grant("Scouts", "github")], {}, "denied", "no grant"],
  ["another service", [grant("Scout", "slack")], {}, "denied", "no grant"],
  ["another scope", [own(["readme", "*"])], {}, "denied", "not the scope read"],
  ["the moment of expiry", [own(["read"], until(NOW))], {}, "denied", "expired"],
  ["a scope that only an expired grant had", [own(["read"], until(PAST)), own(["write"])], {}, "denied", "expired"],
  ["needs_approval", [own(["publish"])], { scope: "publish" }, "held", "needs_approval"],
  ["needs_approval with no cover", [own()], { scope: "publish" }, "denied", "not the scope"],
  ["a broken crew", [own()], { brokenCrew: "crews/a.yaml" }, "held", "crews/a.yaml"],
  ["a broken crew and no grant", [], { brokenCrew: "crews/a.yaml" }, "denied", "no grant"],
])("judges %s", (_, grants, more, verdict, reason) => {
  expect(gate({ grants, bot, service: "github", scope: "read", now: NOW, ...more })).toEqual({
    verdict,
    reason: expect.stringContaining(reason),
  });
});

it("gives a bot's live grants only", () => {
  const grants = [grant("ranger", "slack"), own(["read"], until(PAST)), grant("Other", "stripe")];
  expect(grantsOf(grants, bot, NOW)).toEqual([grants[0]]);
});
