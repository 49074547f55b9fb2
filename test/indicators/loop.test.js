import { expect, test } from "vitest";
import {
  you,
  sent,
  said,
  by,
  post,
  tool,
  notice,
  question,
  result,
  calm,
  dm,
  talk,
  room,
  night,
  tables,
} from "../support/night.js";

const same = "The printer queue is being flushed once more.";
const repeat = (times, text = same, more) => times.map((ago) => said(ago, text, more));
const turnAbout = (count) =>
  Array.from({ length: count }, (_, i) =>
    said(30 - 2 * i, i % 2 ? "The label is still blank." : "I reloaded the template."),
  );
const counted = (text) => [1, 2, 3].map((n) => said(10 - 2 * n, text.replace("§", n)));
const pair = { Ada: calm(), Bo: calm() };
const trade = (count, copies, step) => talk(["Ada", "Bo"], count, 2, step).map((line) => dm(...line, copies));
const posts = (lines, mention) =>
  lines.map(([id, next, ago, text]) => post(id, ago, mention ? `@${next} ${text}` : text));
const both = ["Ada", "Bo"];

tables("loop", "repeating", {
  quiet: [
    ["two alike", repeat([6, 3])],
    [
      "a count that rises",
      [1, 2, 3].map((n) =>
        said(10 - 2 * n, `Up to now I have printed ${n * 40} of the 500 labels for the spring parcels.`),
      ),
    ],
    ["a person between", [...repeat([9, 7]), you(6, "And now?"), ...repeat([5])]],
    ["an answered card between", [...repeat([9, 7]), question(6, { respondedValue: "a" }), ...repeat([5])]],
    ["a different message at the end", [...repeat([9, 7, 5]), result(3)]],
    ["a different message in a group", room([result(3, by("Ada"))], { Ada: repeat([9, 7, 5]) })],
    ["repeats exactly 30 minutes apart", repeat([65, 35, 5])],
    ["an hourly report of no errors", repeat([125, 65, 5], "No errors in the last hour.")],
    ["two alternating, short of three times", turnAbout(5)],
    [
      "one text to several peers",
      { ...pair, Cy: calm(), Di: calm() },
      { direct: ["Bo", "Cy", "Di"].map((id, i) => dm("Ada", id, 9 - i, same)) },
    ],
    [
      "one text to several members",
      room(
        ["Bo", "Cy", "Di"].map((id, i) => post("Ada", 9 - i, `@${id} ${same}`)),
        { Cy: calm(), Di: calm() },
      ),
    ],
    ["the two copies of two messages", pair, { direct: [dm("Ada", "Bo", 9, same), dm("Ada", "Bo", 5, same)] }],
    ["passing", room([9, 6, 3].map((ago) => post("Ada", ago, "(pass)")))],
    ["three charts", [9, 8.9, 8.8].map((ago) => sent(ago, { type: "visualization" }))],
    ["three notices", [...calm(), notice(9), notice(6), notice(3)]],
    ["a tool call with new results", [9, 6, 3].map((ago) => tool(ago, "completed", `${ago} left`))],
    ["a tool call that works at last", [tool(9, "failed"), tool(6, "failed"), tool(3, "completed")]],
    ...["Uploading the photos (§/5).", "Retrying invoice #§.", "Retrying row §00 of 900."].map((text) => [
      text,
      counted(text),
    ]),
    ["a tool call thrice, then a message", [...[9, 6, 4].map((ago) => tool(ago, "completed")), result(2)]],
    ["a trade one short", pair, { direct: trade(11) }],
    ["a trade at a slow pace", pair, { direct: trade(12, both, 40) }],
    ["a trade with a person between", { Ada: calm(), Bo: [you(13, "Mind the cover.")] }, { direct: trade(14) }],
    ["a trade that ended in a report", { Ada: [result(1)], Bo: calm() }, { direct: trade(14) }],
    [
      "a stream of reports with one reply",
      pair,
      {
        direct: talk(["Ada"], 14).map(([, , ago, text], i) =>
          i === 7 ? dm("Bo", "Ada", ago, text) : dm("Ada", "Bo", ago, text),
        ),
      },
    ],
    [
      "a group's trade that a person broke into",
      room([...posts(talk(both, 14), true), you(1, "@Cy what do you think?")], { Cy: calm() }),
    ],
    [
      "a stricter similarity",
      [same, `${same} Sorry.`, same].map((text, i) => said(9 - i, text)),
      { config: { loopSimilarity: 1 } },
    ],
  ],
  firing: [
    ["three alike", repeat([9, 6, 3]), { since: 9, summary: "3 times" }],
    ["three in one turn", repeat([3.2, 3.1, 3])],
    ["three nearly alike", [same, `${same} Sorry.`, same.toUpperCase()].map((text, i) => said(9 - i, text))],
    ["repeats just under 30 minutes apart", repeat([63, 34, 5])],
    ["a retry count", [1, 2, 3].map((n) => said(10 - 2 * n, `Retry ${n}: the printer is offline.`))],
    ...["Retrying the upload (§/5).", "Trying again (#§).", "[§ of 5] Reconnecting…", "Retrying the upload §/5"].map(
      (text) => [text, counted(text)],
    ),
    ["a tool call that fails every hour", [125, 65, 5].map((ago) => tool(ago, "failed"))],
    ["a failure every hour", repeat([125, 65, 5], "The backup failed: the disk is full.")],
    ["notices between", [...repeat([9, 6]), notice(5), ...repeat([3])]],
    [
      "a group, with others between",
      room([9, 6, 3].flatMap((ago) => [post("Ada", ago, same), post("Bo", ago - 1, `Shelf ${ago} is empty.`)])),
    ],
    [
      "one peer, from the receiver's copies",
      pair,
      { direct: [9, 6, 3].map((ago) => dm("Ada", "Bo", ago, same, ["Bo"])) },
    ],
    ["two alternating three times", turnAbout(6), { summary: "back and forth 3 times" }],
    [
      "a turn of three bubbles",
      [9, 6, 3].flatMap((ago) =>
        ["Opening the till.", "It is locked.", "Backing out."].map((text, i) => said(ago - i / 10, text)),
      ),
    ],
    ["one tool call thrice", [9, 6, 3].map((ago) => tool(ago, "completed")), { summary: "tool call" }],
    ["a trade exactly at the limit", pair, { direct: trade(12), on: both, summary: "12 messages" }],
    ["a trade seconds apart", pair, { direct: trade(12, both, 0.1), on: both }],
    ["a trade held by one side", { Ada: calm(), Bo: null }, { direct: trade(12, ["Ada"]), on: both }],
    [
      "a trade of two messages to one",
      pair,
      {
        direct: talk(["Ada", "Ada", "Bo"], 12).map(([id, , ago, text]) =>
          dm(id, id === "Ada" ? "Bo" : "Ada", ago, text),
        ),
        on: both,
      },
    ],
    [
      "a trade while a person talks to a third bot",
      room([you(13, "@Cy count the mugs")], { Cy: calm(1) }),
      { direct: trade(12), on: both },
    ],
    ["a trade by mentions", room(posts(talk(both, 12), true)), { on: both }],
    ["a trade in a group without mentions", room(posts(talk(both, 12))), { on: both }],
    [
      "a trade while a third member passes",
      room(
        talk(both, 12).flatMap(([id, , ago, text]) => [post(id, ago, text), post("Cy", ago - 0.5, "(pass)")]),
        { Cy: calm() },
      ),
      { on: both },
    ],
    ["a lower limit", pair, { direct: trade(4), config: { pingPongMessages: 4 }, on: both }],
  ],
});

test.each(
  [0, 1, 2, 3, 4, 5, 6].flatMap((after) => [
    [after, [same, same, same]],
    [after, Array.from({ length: 6 }, (_, i) => (i % 2 ? same : "The label is still blank."))],
  ]),
)("a loop is found with %i other messages after it: %j", (after, texts) => {
  const others = talk(["Ada"], after + 2).map(([, , , text]) => text);
  const incidents = (middle) =>
    night({
      Ada: [...others.slice(0, 2), ...middle, ...others.slice(2)].map((text, i) => said(40 - 2 * i, text)),
    }).incidents.filter(({ indicator }) => indicator === "loop");
  expect(incidents(texts)).toMatchObject([{ ended: after > 0 }]);
  expect(incidents(texts.slice(1))).toEqual([]);
});
