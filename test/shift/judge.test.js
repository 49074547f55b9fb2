import { expect, test } from "vitest";
import {
  agoOf,
  you,
  said,
  sent,
  by,
  post,
  file,
  tool,
  question,
  approval,
  changed,
  afterGap,
  order,
  result,
  calm,
  dm,
  night,
  cardOf,
  notesOf,
  room,
} from "../support/night.js";

const thrice = [9, 6, 3].map((ago) => said(ago, "The printer queue is being flushed once more."));
const spans = (shift) =>
  shift.incidents.map(({ indicator, from, to, ended }) => [indicator, agoOf(from), agoOf(to), ended]);

test("cards come worst first, then longest in that state first", () => {
  const shift = night({
    clear: calm(),
    unknown: null,
    flagged: [said(9, "Done.")],
    quiet: [],
    repeating: thrice,
    stopped: [order(30)],
    "long stopped": [order(90)],
    waiting: [question(1)],
  });
  expect(shift.cards.map(({ id }) => id)).toEqual([
    "waiting",
    "long stopped",
    "stopped",
    "repeating",
    "quiet",
    "flagged",
    "unknown",
    "clear",
  ]);
  for (const { id, state } of shift.cards) expect(id).toContain(state);
});

test("a card keeps the detections that its state outranks", () => {
  const card = cardOf(night([said(900, "Done."), question(800)]));
  expect(card.detections.map(({ indicator }) => indicator)).toEqual([
    "waiting-on-human",
    "silent-bot",
    "unverified-claim",
  ]);
  expect(card).toMatchObject({
    state: "waiting",
    headline: card.detections[0].summary,
    since: card.detections[0].since,
  });
});

test.for([
  ["the config", { config: { ignore: ["stall"] } }],
  ["the config, for one bot", { config: { bots: { Ada: { thresholds: {}, ignore: ["stall"] } } } }],
  ["its crew", { crew: { Ada: { ignore: ["stall"] } } }],
])("an indicator turned off by %s is listed as unchecked", ([, options]) => {
  const shift = night([order(90)], options);
  expect(cardOf(shift).unchecked).toContainEqual({ indicator: "stall", reason: "turned off" });
  expect([cardOf(shift).state, shift.incidents]).toEqual(["clear", []]);
});

test.for([
  ["a fresh request", [order(5)], true],
  ["a stream", [order(90), said(1, "So", { streaming: true })], true],
  ["an announcement", [order(90), said(5, "On it.")], true],
  ["a pending tool call", [order(90), tool(5, "pending")], true],
  ["a late request", [order(90), order(1)], false],
  ["a result", calm(1), false],
  ["thanks", [...calm(), you(1, "Thanks")], false],
  ["an open card", [order(5), question(4)], false],
  ["old work behind an open card", [question(99), said(90, "On it.")], false],
  ["an unread thread", { Ada: null }, false],
])("working, with %s", ([, threads, working]) => {
  expect(cardOf(night(threads)).working).toBe(working);
});

test("wakes are counted by cause", () => {
  const threads = room([post("Bo", 200, "@Ada please count."), result(199, by("Ada"))], {
    Ada: [...calm(2000), order(400), you(399.9, "And hurry."), result(399), result(20)],
  });
  const direct = [dm("Bo", "Ada", 150, "Please recount."), dm("Ada", "Bo", 149, "Still 62.")];
  expect(cardOf(night(threads, { direct })).measures).toMatchObject({
    sends: 4,
    wakes: { person: 1, peer: 2, other: 1 },
    partial: false,
  });
});

test.for([
  ["an unread thread", { Ada: null }],
  ["no timestamps", [order(null), result(null)]],
  ["a source last read before the shift", calm(3000), { stale: { Ada: 2900 } }],
])("counts are unknown, not zero, with %s", ([, threads, options]) => {
  expect(cardOf(night(threads, options)).measures).toMatchObject({ sends: null, wakes: null, partial: true });
});

test("a gap makes counts lower bounds, and gives a note", () => {
  const shift = night([...calm(), afterGap(result(9))]);
  expect(cardOf(shift).measures).toMatchObject({ sends: 2, partial: true });
  expect(notesOf(shift, "transcript-gap")).toMatchObject([{ bots: ["Ada"] }]);
});

test.for([
  ["a stall that lasts", [order(90)], [["stall", 70, 0, false]]],
  ["a stall that ended", [order(90), result(30)], [["stall", 70, 30, true]]],
  ["a reply at the limit", [order(90), result(70)], []],
  ["a loop that ended", [...thrice, result(1)], [["loop", 3, 1, true]]],
  [
    "an answered question",
    [changed(question(90), 40, { respondedValue: "a" }), result(39)],
    [["waiting-on-human", 90, 40, true]],
  ],
  [
    "an approval that expired",
    [changed(approval(90, "pending"), 60, approval(90, "expired"))],
    [
      ["approval-wait", 90, 60, true],
      ["approval-wait", 60, 0, false],
    ],
  ],
  ["a silence that ended", [...calm(1000), result(100)], [["silent-bot", 280, 100, true]]],
  ["an earlier shift", [order(1600), result(1500), result(800), result(100)], []],
])("the incidents of %s", ([, threads, expected]) => {
  expect(spans(night(threads))).toEqual(expected);
});

test("a crew file's errors become notes, and its warnings do not", () => {
  const problems = ["error", "warning"].map((severity) => ({
    file: "crews/a.yaml",
    line: 3,
    column: 5,
    severity,
    message: "Bad key.",
  }));
  expect(night(calm(), { problems }).notes).toMatchObject([
    { indicator: "crew-file", summary: "crews/a.yaml:3:5: Bad key." },
  ]);
});

test("no secret or escape reaches a name, a summary or a quote", () => {
  const secret = ["ghp", "Zy9Xw8Vu7Ts6Rq5Po4Nm3Lk2Ji1Hg0FeDcBa"].join("_");
  const nasty = `\u001B[2J ${secret}`;
  const path = "/workspace/%1B%5B2J/a";
  const threads = room([post("Bo", 90, `@Courier please use ${nasty}`)], {
    Ada: [file(91, path), said(90, `Should I use ${nasty}?`)],
    Bo: [file(91, path)],
  });
  const shift = night(threads, { names: { Ada: `Ada ${nasty}` }, crew: { [`Gone ${nasty}`]: {} } });
  expect(cardOf(shift).detections).toHaveLength(2);
  expect(shift.notes).toHaveLength(2);
  expect(JSON.stringify(shift)).not.toMatch(new RegExp(String.raw`${secret}|\\u001b`));
});

test("a wait gives the whole command to approve, and the answers on offer, with secrets masked", () => {
  const token = ["ghp", "a1B2".repeat(9)].join("_");
  const command = `deploy ${"--region eu ".repeat(20)}`;
  const shift = night({
    Ada: [sent(5, { type: "auto-review-approval", approval: { status: "pending", command: command + token } })],
    Bo: [sent(5, { type: "widget", widget: { prompt: "Which?", options: [{ label: "Main" }, { value: token }, 7] } })],
  });
  expect(cardOf(shift).detections[0].command).toContain(command);
  expect(cardOf(shift, "Bo").detections[0].options).toEqual(["Main", expect.any(String)]);
  expect(JSON.stringify(shift)).not.toContain(token);
});
