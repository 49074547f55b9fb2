import { expect, test } from "vitest";
import { mentionReader } from "../../server/activity/mentions.ts";

const read = mentionReader(["Ada", "Ada Two", "Zoë", "C++ Bot", "编辑"].map((name) => ({ name, id: name })));
const partOf = ({ addressed, subject }) => (addressed ? "addressed" : subject ? "subject" : "passing");

test.for([
  ["@Ada Two count them", ["Ada Two addressed"], "count them"],
  ["@ada, @C++ Bot and @Zoe\u0308: count them", ["Ada addressed", "C++ Bot addressed", "Zoë addressed"], "count them"],
  ["@编辑请校对", ["编辑 addressed"], "请校对"],
  ["@Ada ask @Zoë first", ["Ada addressed", "Zoë subject"], "ask @Zoë first"],
  ["Can @Ada count them?", ["Ada passing"]],
  ["@Ada and @Zoë did the stocktake", ["Ada subject", "Zoë subject"]],
  ["Your turn, @Ada!", ["Ada addressed"]],
  ["ask me@Ada.example, `@Ada` or @Adam", []],
])("%s", ([text, parts, body = text]) => {
  const found = read(text);
  expect(found.mentions.map((mention) => `${mention.ids.join()} ${partOf(mention)}`)).toEqual(parts);
  expect(found.body).toBe(body);
});
