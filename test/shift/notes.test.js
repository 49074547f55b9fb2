import { expect, test } from "vitest";
import {
  you,
  by,
  post,
  question,
  approval,
  order,
  calm,
  dm,
  talk,
  night,
  cardOf,
  notesOf,
  room,
} from "../support/night.js";

const hand = (from, to, ago = 90) => dm(from, to, ago, "Please count the mugs.");
const three = { Ada: calm(), Bo: calm(), Cy: calm() };
const waiting = { ...three, Cy: [question(60)] };
const botsOf = (kind, threads, options) => notesOf(night(threads, options), kind).map(({ bots }) => bots);

test.for([
  ["a direct handoff", waiting, [hand("Ada", "Cy")], [["Cy", "Ada"]]],
  [
    "a handoff in a group",
    room([post("Ada", 90, "@Bo please pay Acme."), approval(80, "pending", by("Bo"))]),
    [],
    [["Bo", "Ada"]],
  ],
  ["a chain", waiting, [hand("Ada", "Bo"), hand("Bo", "Cy", 80)], [["Cy", "Bo", "Ada"]]],
  [
    "a link that has turned to other work",
    { ...waiting, Bo: calm(20) },
    [hand("Ada", "Bo"), hand("Bo", "Cy", 80)],
    [["Cy", "Bo"]],
  ],
  ["a cycle", waiting, [hand("Cy", "Ada", 99), hand("Ada", "Bo"), hand("Bo", "Cy", 80)], [["Cy", "Bo", "Ada"]]],
  ["an acknowledged handoff", waiting, [hand("Ada", "Cy"), dm("Cy", "Ada", 89, "On it.")], [["Cy", "Ada"]]],
  ["a handoff that got a bare yes", waiting, [hand("Ada", "Cy"), dm("Cy", "Ada", 89, "Got it.")], [["Cy", "Ada"]]],
  ["a delivered handoff", waiting, [hand("Ada", "Cy"), dm("Cy", "Ada", 80, "There are 62.")], []],
  ["thanks", waiting, [dm("Ada", "Cy", 90, "Thanks!")], []],
  ["a receiver that waits on no one", three, [hand("Ada", "Cy")], []],
  ["a cycle in which no one waits", three, [hand("Ada", "Bo"), hand("Bo", "Ada", 80)], []],
])("the root blocker of %s", ([, threads, direct, expected]) => {
  const shift = night(threads, { direct });
  expect(notesOf(shift, "root-blocker").map(({ bots }) => bots)).toEqual(expected);
  for (const [root, ...blocked] of expected) for (const id of blocked) expect(cardOf(shift, id).blockedBy).toBe(root);
});

test.for([
  ["all silent for long", { Ada: calm(800), Bo: calm(810) }, 1],
  ["requests that no bot answers", { Ada: [...calm(), order(90)], Bo: [...calm(), order(80)], Cy: calm() }, 1],
  ["a quiet night", three, 0],
  ["one bot alone", calm(800), 0],
  ["one bot that still speaks", { Ada: calm(800), Bo: calm(810), Cy: calm(30) }, 0],
  ["silences days apart", { Ada: calm(800), Bo: calm(8000) }, 0],
  ["last words hours apart", { Ada: calm(730), Bo: calm(1430), Cy: calm(1100) }, 0],
  ["two that fell silent long before the third", { Ada: calm(730), Bo: calm(1400), Cy: calm(1405) }, 0],
  ["calls in vain hours apart", { Ada: [...calm(600), order(400)], Bo: [...calm(600), order(80)] }, 0],
  ["a group that was not read", { Ada: [order(90)], Bo: [order(80)], "#Shop": null }, 0],
  ["a thread that was not read", { Ada: calm(800), Bo: calm(810), Cy: null }, 0],
])("all-silent, with %s", ([, threads, count]) => {
  expect(botsOf("all-silent", threads)).toHaveLength(count);
});

test("a stall beside an unread group says what was not seen", () => {
  const card = cardOf(night({ Ada: [order(90)], "#Shop": null }));
  expect(card.state).toBe("stopped");
  expect(card.unchecked).toContainEqual({
    indicator: "stall",
    reason: expect.stringContaining("Shop could not be read"),
  });
});

const ids = Object.keys(three);
const stop = (ago) => you(ago, "Stop, all of you.");
const ring = (count, lastAgo) => talk(ids, count, lastAgo);
const mentions = (lines) => lines.map(([id, next, ago, text]) => post(id, ago, `@${next} ${text}`));
const inGroup = (...entries) => ({ ...three, "#Shop": entries });

test.for([
  ["three bots in a group", inGroup(stop(20), ...mentions(ring(6))), [], [ids]],
  [
    "three bots that name no one",
    inGroup(stop(20), ...ring(6).map(([id, , ago, text]) => post(id, ago, text))),
    [],
    [ids],
  ],
  ["a ring of which one was told", { ...three, Ada: [stop(20)] }, ring(6), [ids]],
  ["a ring told one by one", { Ada: [stop(22)], Bo: [stop(21)], Cy: [stop(20)] }, ring(6), [ids]],
  [
    "new requests",
    inGroup(stop(20), post("Ada", 19, "@Bo please recount."), post("Bo", 18, "@Ada can you check mine?")),
    [],
    [["Ada", "Bo"]],
  ],
  [
    "each one's yes",
    inGroup(stop(20), ...ring(3).map(([id, next, ago]) => post(id, ago, `@${next} stopping now.`))),
    [],
    [],
  ],
  [
    "the order passed on",
    { ...three, Ada: [stop(20)] },
    ["Bo", "Cy"].flatMap((id) => [
      ["Ada", id, 19, "Please stop."],
      [id, "Ada", 18, "Stopped."],
    ]),
    [],
  ],
  ["talk before the order", inGroup(...mentions(ring(6, 30)), stop(20)), [], []],
  ["talk after a long pause", inGroup(stop(200), ...mentions(ring(6))), [], []],
  ["talk after new work", inGroup(stop(20), you(19, "Please go through the catalogue."), ...mentions(ring(6))), [], []],
  ["no order to stop", inGroup(you(20, "Don’t stop until it is right."), ...mentions(ring(6))), [], []],
])("stop-ignored, with %s", ([, threads, lines, expected]) => {
  expect(botsOf("stop-ignored", threads, { direct: lines.map((line) => dm(...line)) })).toEqual(expected);
});
