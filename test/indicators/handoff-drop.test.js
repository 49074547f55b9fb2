import { expect, test } from "vitest";
import { you, by, post, notice, result, calm, dm, night, notesOf, room, tables } from "../support/night.js";

const hand = (ago, text = "@Ada please count the mugs.") => post("Bo", ago, text);
const pair = { Ada: calm(), Bo: calm() };
const direct = (text, copies) => ({ direct: [dm("Bo", "Ada", 90, text, copies)] });
const twins = { names: { Twin: "Ada" } };

tables("handoff-drop", "stopped", {
  quiet: [
    ["just under the limit", room([hand(29.9)])],
    ["an answer in the group", room([hand(90), result(10, by("Ada"))])],
    ["a pass", room([hand(90), post("Ada", 89, "(pass)")])],
    ["activity in its own thread", room([hand(90)], { Ada: [result(10)] })],
    ["activity by direct message", room([hand(90)]), { direct: [dm("Ada", "Bo", 10, "There are 62.", ["Bo"])] }],
    ...[
      "@Ada thanks!",
      "Thanks, @Ada.",
      "@Ada FYI the van is late.",
      "@Ada the van is late, no action needed.",
      "@Ada has already counted them.",
      "@Ada did the stocktake.",
      "Should I send the list to @Ada?",
      "@Ada and @Cy did the stocktake.",
      "@Ada’s count was right.",
      "I used the count that @Ada made.",
      "The van is late. cc @Ada",
      "Please write to stock@Ada.example today.",
      "Please install @Ada/mugs first.",
      "Please run `notify @Ada` later.",
      "Please see https://social.example/@Ada today.",
      "Please ask @Adam about it.",
      "Ada: 62 mugs counted",
      "@everyone please count your shelves.",
      "@Bo please count the mugs.",
    ].map((text) => [text, room([hand(90, text)], { Cy: calm() })]),
    ["direct thanks", pair, direct("Thanks, that helps.")],
    ["a direct FYI", pair, direct("FYI: the van is late.")],
    [
      "the result that it asked for",
      pair,
      { direct: [dm("Ada", "Bo", 99, "Please count the plates."), dm("Bo", "Ada", 90, "There are 40 plates.")] },
    ],
    [
      "that result, hours later",
      { Ada: [], Bo: [] },
      { direct: [dm("Ada", "Bo", 600, "Please count the plates."), dm("Bo", "Ada", 90, "There are 40 plates.")] },
    ],
    ["work that a person called off", room([hand(90), you(80, "@Ada stop")])],
    ["a namesake's answer", room([hand(90), result(80, by("Twin", "Ada"))], { Twin: calm() }), twins],
    ["an unread receiver", room([hand(90)], { Ada: null }), { state: "unknown" }],
    ["a group that went stale in time", room([hand(90)]), { stale: { "#Shop": 80 } }],
    ["no timestamp", room([hand(null)])],
    ["the receiver's longer limit", room([hand(90)]), { crew: { Ada: { thresholds: { handoffMinutes: 120 } } } }],
  ],
  firing: [
    ["a need with the name at its end", room([post("Bo", 90, "The draft needs a proofread @Ada")])],
    ["exactly the limit", room([hand(30)]), { since: 30, summary: "Bo handed over" }],
    ...[
      "@ada count the mugs",
      "@Ada, is the count right?",
      "**@Ada** please count the mugs.",
      "The van is here. @Ada over to you.",
      "Over to you, @Ada.",
      "Can @Ada count the mugs?",
      "The van is here, so @Ada please count the mugs.",
      "@Ada the delivery is ready for your count.",
      "@Ada thanks! Now please count the plates.",
      "@Ada please compare it with the count that @Cy made.",
      "@Ada ask @Cy for the key.",
      "@Ada please send the list to @Cy.",
      "@Ada did you count the mugs?",
    ].map((text) => [text, room([hand(90, text)], { Cy: calm() })]),
    [
      "three at once",
      room([hand(90, "@Ada, @Cy and @Di: count your shelves.")], { Cy: calm(), Di: calm() }),
      { on: ["Ada", "Cy", "Di"] },
    ],
    ["the longest name", room([hand(90, "@Ada Two please count.")], { "Ada Two": calm() }), { on: ["Ada Two"] }],
    [
      "the namesake that is in the group",
      room([hand(90)], { Twin: calm() }),
      { ...twins, members: { "#Shop": ["Ada", "Bo"] } },
    ],
    ["a former name", room([post("Ada", 200, "We hold 62 mugs."), hand(90)]), { names: { Ada: "Counter" } }],
    ["a bot outside the group", room([hand(90)]), { members: { "#Shop": ["Bo"] } }],
    ["a reminder since", room([hand(90), hand(5, "@Ada any news?")]), { since: 90 }],
    ["others' posts and a notice since", room([hand(90), result(5, by("Bo"))], { Ada: [...calm(), notice(5)] })],
    ...[["Ada", "Bo"], ["Ada"], ["Bo"]].map((copies) => [
      `a direct message held by ${copies.join()}`,
      pair,
      direct("The delivery is in bay 2.", copies),
    ]),
    [
      "a request in a reply",
      pair,
      { direct: [dm("Ada", "Bo", 99, "Please count the plates."), dm("Bo", "Ada", 90, "Which shelf are they on?")] },
    ],
  ],
});

test.for([
  ["@Courier please fetch the parcels.", 1],
  ["The parcels are packed, so I am passing them to @Night Porter.", 1],
  ["@Night Porter lock up.", 1],
  ["@Courier thanks!", 0],
  ["@acme has replied to our post.", 0],
  ["Please reply to @acme today.", 0],
  ["@types/node needs an update, please check.", 0],
  ["@everyone please count your shelves.", 0],
])("%s gives %i notes of a bot that is not on the account", ([text, count]) => {
  const shift = night(room([hand(90, text)]), { crew: { "Night Porter": {} } });
  expect(notesOf(shift, "handoff-drop")).toHaveLength(count);
});

test("a direct message to a deleted bot gives a note with its evidence", () => {
  const shift = night(calm(), { direct: [dm("Ada", "Gone", 90, "Please count the mugs.")] });
  expect(notesOf(shift, "handoff-drop")).toMatchObject([
    { bots: ["Ada"], evidence: [{ quote: "Please count the mugs." }] },
  ]);
});

test.for([
  ["Handing this to @Ada for a recount.", 1],
  ["Passing this to @Ada.", 1],
  ["I need @Ada to recount the mugs.", 1],
  ["The list is ready for @Ada to review.", 1],
  ["Over to @Ada for the recount.", 1],
  ["@Ada have a look at the mugs.", 1],
  ["@Ada and @Bo have counted them.", 0],
  ["I got these figures from @Ada yesterday.", 0],
])("%s hands work on %i times", ([text, count]) => {
  const { cards } = night(room([hand(90, text)]));
  expect(cards.find(({ name }) => name === "Ada").detections).toHaveLength(count);
});
