import fc from "fast-check";
import { expect, it } from "vitest";
import { MAX_BYTES, bound } from "../../server/mcp/bound.ts";

const paging = { list: "items", offset: 0, limit: 100 };

it.each([
  [[], 0],
  [null, null],
  [["a"], 1],
])("gives %j whole, with a total of %j", (items, total) => {
  expect(bound({ items }, paging)).toMatchObject({ items, truncated: [], page: { total, nextOffset: null } });
});

it("says where it cut, and by how much", () => {
  const { truncated } = bound({ items: [{ quote: "x".repeat(9000) }], notes: Array(40).fill(1) }, paging);
  expect(truncated).toEqual(["notes: the first 32 of 40 items", "items[0].quote: the first 8000 of 9000 characters"]);
});

it("stays within its size, and reaches every item once by nextOffset", () => {
  const text = fc.tuple(fc.constantFrom("x", "語", '"\n'), fc.nat(9000)).map(([unit, count]) => unit.repeat(count));
  fc.assert(
    fc.property(text, fc.nat(40), fc.nat(30), fc.integer({ min: 1, max: 100 }), (quote, width, length, limit) => {
      const lines = Array(width).fill({ quote });
      const items = Array.from({ length }, (_, id) => ({ id, lines }));
      const seen = [];
      for (let offset = 0; offset !== null;) {
        const answer = bound({ lines, items }, { list: "items", offset, limit });
        expect(Buffer.byteLength(JSON.stringify(answer))).toBeLessThan(MAX_BYTES - 1000);
        seen.push(...answer.items.map(({ id }) => id));
        offset = answer.page.nextOffset;
      }
      expect(seen).toEqual(items.map(({ id }) => id));
    }),
    { numRuns: 10 },
  );
});
