import { expect, test } from "vitest";
import { filterRows } from "../../server/ledger/filter.ts";

const day = (date) => `2027-01-0${date}T00:00:00.000Z`;
const ROWS = [
  { seq: 1, at: day(1), type: "adopted", name: "Ada", id: "a1" },
  { seq: 2, at: day(2), type: "effect", state: "executing", name: "Bo" },
  { seq: 3, at: day(3), type: "effect", state: "done", name: "Bo", id: "b1" },
  { seq: 4, at: "garbled", type: "apply-ended" },
];

test.for([
  [{}, [1, 2, 3, 4]],
  [{ type: "EFFECT" }, [2, 3]],
  [{ state: "done" }, [3]],
  [{ bot: " ada" }, [1]],
  [{ bot: "b1" }, [3]],
  [{ bot: "Bo", state: "executing" }, [2]],
  [{ from: Date.parse(day(2)) }, [2, 3, 4]],
  [{ to: Date.parse(day(2)) }, [1, 2, 4]],
])("%o gives rows %o", ([filter, rows]) => {
  expect(filterRows(ROWS, filter).map(({ seq }) => seq)).toEqual(rows);
});
