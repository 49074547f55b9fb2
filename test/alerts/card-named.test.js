import { expect, it } from "vitest";
import { cardNamed } from "../../server/alerts/card-named.ts";
import { shortName } from "../../server/text/digest.ts";
import { card } from "./shifts.js";

const LONG = `shop: ${"Fix the login page. ".repeat(5)}`.trim();
const sessions = [LONG, "shop: Deploy", "api: Go", "blog: Go"].map((name) => card(name, [], { local: "claude" }));
const cards = [card("Blog"), card("Ops: night"), ...sessions];

it.each([
  ["id-Blog", "Blog"],
  ["blog", "Blog"],
  ["API", "api: Go"],
  [shortName(LONG), LONG],
])("takes %j for %j", (typed, name) => expect(cardNamed(cards, typed, "").name).toBe(name));

it.each([
  ["shop", "is ambiguous"],
  ["Ops", "no card is named"],
])("refuses %j", (typed, message) => expect(() => cardNamed(cards, typed, "")).toThrow(message));
