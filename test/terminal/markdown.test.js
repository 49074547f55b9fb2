import { expect, test } from "vitest";
import { literal } from "../../server/terminal/markdown-text.ts";
import { renderMarkdown } from "../../server/terminal/markdown.ts";
import { card, detection, incident, line, shiftOf } from "./sample.js";

test.each([
  ["It's done (3 of 12, at 03:10).", "It's done (3 of 12, at 03:10)."],
  ["see www.a.example or me@a.example", "see `www.a.example` or `me@a.example`"],
  ["@here <!channel> #12 GH-3 :smile:", "`@here <!channel> #12 GH-3 :smile:`"],
  ["a **b** _c_ ~d~ $e$ &amp; \\", "a `**b** _c_ ~d~ $e$ &amp; \\`"],
  ["a `b` c", "a `` `b` `` c"],
  ["1. one\n# two", "`1.` one `#` two"],
  ["commit deadbeef", "commit `deadbeef`"],
])("literal(%j)", (text, expected) => expect(literal(text)).toBe(expected));

test("whatever an agent wrote stays inside code spans", () => {
  const evil = "` ``\n\n# ![x](https://evil.example) <img src=evil> @evil | evil_ `";
  const evidence = [{ ...line(evil, 5, `${evil} more`), path: evil }];
  const text = renderMarkdown(
    shiftOf({
      sources: [{ kind: "gbot", status: "failed", observedAt: null, error: evil, fix: evil }],
      cards: [
        card(evil, [detection("stall", "stopped", evil, evidence)], { title: evil, blockedBy: `id-${evil}` }),
        card(evil, [], { headline: evil, unchecked: [{ indicator: "loop", reason: evil }] }),
      ],
      notes: [{ indicator: "crew-file", summary: evil, bots: [], evidence }],
      incidents: [incident(evil, "loop", "repeating", 9, 5, evil)],
    }),
  );
  expect(text).toContain("@evil");
  expect(text.replace(/(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)/g, "")).not.toMatch(/evil|[`|<@[]/);
});
