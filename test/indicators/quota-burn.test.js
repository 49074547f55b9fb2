import { expect, test } from "vitest";
import { you, by, file, tool, notice, order, result, calm, dm, night, cardOf, room, tables } from "../support/night.js";

const budget = (count, more) => ({ crew: { Ada: { budget: count } }, ...more });
const pair = { Ada: calm(), Bo: calm() };

tables("quota-burn", "flagged", {
  quiet: [
    ["no budget", [result(90), result(50), result(10)]],
    ["one short", [result(90), result(50)], budget(3)],
    ["an earlier shift", [result(1441), result(50)], budget(2)],
    ["a shorter shift", [result(130), result(50)], budget(2, { config: { shiftHours: 2 } })],
    [
      "what others said",
      room([result(9, by("Bo")), you(8, "Thanks")]),
      budget(2, { direct: [dm("Bo", "Ada", 5, "Thanks!")] }),
    ],
    ["tool calls and notices", [result(90), tool(9, "completed"), notice(5)], budget(2)],
    ["the second copy of a message", pair, budget(3, { direct: [dm("Ada", "Bo", 5, "Thanks!")] })],
  ],
  firing: [
    [
      "exactly the budget",
      [order(91), result(90), result(10)],
      budget(2, { since: 10, summary: "a person 1, by a peer 0, otherwise 1" }),
    ],
    ["bubbles of one turn", [result(9.1), file(9, "/workspace/a.csv")], budget(2)],
    [
      "its thread, a group and a peer",
      room([result(9, by("Ada"))]),
      budget(3, { direct: [dm("Ada", "Bo", 5, "Thanks!", ["Bo"])] }),
    ],
    ["a renamed bot", calm(), { crew: { Counter: { previously: ["Ada"], budget: 1 } } }],
  ],
});

test("a card says that no budget is declared", () => {
  expect(cardOf(night(calm())).unchecked).toContainEqual({
    indicator: "quota-burn",
    reason: "no agent_budget declared",
  });
});
