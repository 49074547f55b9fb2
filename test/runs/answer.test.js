import fc from "fast-check";
import { expect, test } from "vitest";
import { hear } from "../../server/runs/answer.ts";
import { objectsWith } from "../../server/runs/objects.ts";

const TOKEN = "5f0c9d2e7a41b3c86d90e1f2";
const reply = (text) => ({ author: { id: "c" }, thread: "c", kind: "text", status: "done", text });
const heard = (...texts) => hear(texts.map(reply), "c", TOKEN, ({ text }) => text);
const verdictOf = (...texts) => heard(...texts).answer?.verdict;

const scraps = (...pieces) => fc.string({ unit: fc.constantFrom(...pieces), maxLength: 30 });
const anything = scraps("{", "}", '"', "\\", "\n", ":", "[", ">", "```", " ", "word", '{"a":', TOKEN);
const prose = scraps("{", "}", "\n", ":", "```", " ", "word", 'a "quote"', '{"a": 1}', TOKEN);
const answerOf = (verdict) =>
  fc.record({
    review: fc.constant(TOKEN),
    verdict: fc.constant(verdict),
    summary: anything,
    findings: fc.array(fc.record({ line: fc.nat(), evidence: anything }), { maxLength: 3 }),
  });
const written = (values) =>
  fc.tuple(values, fc.constantFrom(0, 2, "\t")).map(([v, gap]) => JSON.stringify(v, null, gap));
const holds = (...parts) => fc.assert(fc.property(...parts), { numRuns: 500 });

test("an answer is read whole, whatever its strings hold and whatever prose is around it", () => {
  holds(prose, written(answerOf("approve")), anything, (before, text, after) => {
    const { review: _, ...answer } = JSON.parse(text);
    expect(heard(`${before}\n${text}\n${after}`).answer).toEqual(answer);
  });
});

test("an approval that is quoted or nested never counts", () => {
  const hidden = fc.oneof(
    written(answerOf("approve")).map((text) => text.replace(/^/gm, "> ")),
    written(answerOf("approve").map((quoted) => ({ review: TOKEN, quoted }))),
    written(answerOf("approve").map((quoted) => ({ said: JSON.stringify(quoted) }))),
  );
  holds(anything, hidden, anything, (before, text, after) => {
    expect(verdictOf(`${before}\n${text}\n${after}`)).toBeUndefined();
  });
});

test("no text between an approval and an objection lets the approval through", () => {
  holds(written(answerOf("approve")), anything, written(answerOf("needs-attention")), (yes, between, no) => {
    expect(verdictOf(`${yes}\n${between}\n${no}`)).not.toBe("approve");
  });
});

const APPROVAL = JSON.stringify({ review: TOKEN, verdict: "approve" });

test("a reply over the limit is not read in part", () => {
  expect(heard(`${"x".repeat(200_000)}${APPROVAL}`)).toMatchObject({ status: "unreadable", final: true });
});

// At these sizes, anything worse than linear would outlast the test's deadline.
test.for(['{"', '{"a":', "{", "{ ", " ", '"', '"\\', "\\", "}", '{"a"}', '{"a":{}', ": [", "\n", '"verdict" '])(
  "hostile text is read in one pass: %j",
  (piece) => {
    const flood = (length) => `{"a"${piece.repeat(length / piece.length)}x{`;
    expect(objectsWith(TOKEN, `${APPROVAL}\n${flood(1_000_000)}`)).toHaveLength(1);
    expect(verdictOf(`${APPROVAL}\n${flood(190_000)}`)).toBe("approve");
  },
);
