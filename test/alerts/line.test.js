import { expect, it } from "vitest";
import { renderLine } from "../../server/terminal/line.ts";
import { card, found, shiftOf, source } from "./shifts.js";

const waiting = card("#[fg=red]", [found("waiting")]);

it.each([
  [[waiting, { ...waiting, ack: {} }, card("C")], {}, "2 waiting (1 acked), 1 clear"],
  [[card("C", [], { state: "unknown" })], { fixture: true }, "fixture, 1 unknown"],
  [
    [waiting, card("C", [], { asOf: "earlier" })],
    { sources: [source("stale")] },
    "gbot stale 30m, 1 waiting, 1 unknown",
  ],
  [[], { sources: [{ ...source("failed"), observedAt: null }] }, "gbot failed, unknown: no bots seen"],
])("line %#", (cards, more, line) => expect(renderLine(shiftOf(cards, more))).toBe(`${line}\n`));
