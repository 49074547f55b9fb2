import { expect, test } from "vitest";
import { you, said, by, order, result, night, cardOf, room } from "../support/night.js";

const task = (ago, ...delays) => [order(ago), ...delays.map((delay) => result(ago - delay))];

const quiet = [
  ["no request", [result(9)]],
  ["no reply yet", [order(9)]],
  ["no timestamps", [order(null), result(null)]],
  ["a reply with no timestamp", [order(9), result(null)]],
  ["an earlier shift", task(2000, 1)],
  ["thanks", [you(9, "Thanks!"), said(8, "Any time.")]],
  ["an unread thread", { Ada: null }],
  ["a bot that ignores it", task(90, 1), { crew: { Ada: { ignore: ["steps-per-task"] } } }],
];
const firing = [
  ["one request", task(90, 0.5, 3), 2, 30],
  ["the middle of three", [...task(90, 1), ...task(60, 2, 3), ...task(30, 9, 10, 11, 12, 13)], 2, 120],
  ["the mean of the middle two", [...task(90, 1), ...task(60, 2, 3)], 1.5, 90],
  ["dated pairs among undated ones", [...task(90, 1), order(null), result(null), result(null)], 1, 60],
  ["a later routine post left out", [...task(300, 1), said(60, "We hold 62 mugs.")], 1, 60],
  ["a slow result after an announcement", [order(300), said(299, "On it."), result(100)], 2, 60],
  [
    "a slow result of the same request",
    [order(300), result(299, { requestId: "r" }), result(100, { requestId: "r" })],
    2,
    60,
  ],
  [
    "a request in a group",
    room([you(9, "@Ada count the mugs"), result(8, by("Bo")), result(7, by("Ada"))], { Ada: [] }),
    1,
    120,
  ],
];

test.for(quiet)("steps-per-task is unknown on %s", ([, threads, options]) => {
  expect(cardOf(night(threads, options)).measures).toMatchObject({ stepsPerTask: null, firstResponseSeconds: null });
});

test.for(firing)("steps-per-task measures %s", ([, threads, stepsPerTask, firstResponseSeconds]) => {
  expect(cardOf(night(threads)).measures).toMatchObject({ stepsPerTask, firstResponseSeconds });
});
