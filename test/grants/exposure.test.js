import { expect, it } from "vitest";
import { exposureOf } from "../../server/grants/exposure.ts";
import { NOW, PAST, grant, roster } from "./make.js";

const crew = roster({ name: "A", previously: ["Old"] }, { name: "B" }, { name: "L", local: { agent: "codex" } });

it.each([
  ["no bots", [], roster(), [null, 0, null]],
  ["no grants", [], crew, [0, 0, 0]],
  ["three services", [grant("A", "x"), grant("A", "y"), grant("B", "z")], crew, [1.5, 3, 1.5]],
  ["a bot with no grant", [grant("A", "x")], crew, [0.5, 1, 0.5]],
  ["one service, spelled twice", [grant("A", "x"), grant("old", "X"), grant("b", "x")], crew, [1, 1, 0]],
  ["undeclared grantees", [grant("C", "x"), grant("c", "y"), grant("D", "y")], crew, [0.75, 2, 1.25]],
  ["a local member's grant", [grant("l", "x")], crew, [0, 0, 0]],
  ["an expired grant", [grant("A", "x"), grant("C", "y", ["read"], { expiresAt: PAST })], crew, [0.5, 1, 0.5]],
])("measures %s", (_, grants, bots, figures) => {
  const { declaredMean, shared, gap } = exposureOf(grants, bots, NOW);
  expect([declaredMean, shared, gap]).toEqual(figures);
});

it("says who inherits what", () => {
  const grants = [grant("old", "x"), grant("C", "y"), grant("B", "z", ["read"], { expiresAt: PAST })];
  expect(exposureOf(grants, crew, NOW)).toMatchObject({
    bots: [
      { name: "A", declared: true, granted: ["x"], inherits: ["y"] },
      { name: "B", declared: true, granted: [], inherits: ["x", "y"] },
      { name: "C", declared: false, granted: ["y"], inherits: ["x"] },
    ],
    services: [
      { service: "x", grantedTo: ["A"] },
      { service: "y", grantedTo: ["C"] },
    ],
    lapsed: ["z"],
    local: ["L"],
  });
});
