import { describe, expect, it } from "vitest";
import { concluded, decide } from "../../server/alerts/decide.ts";
import { deliveryEntry, historyOf, newsEntry } from "../../server/alerts/history.ts";
import { isBlind, shiftFor } from "../../server/alerts/news.ts";
import { MINUTE, SECOND, iso } from "../../server/model/time.ts";
import { acknowledged, findingId } from "../../server/shift/acks.ts";
import { START, at, card, found, shiftOf, source } from "./shifts.js";

/**
 * Plays beats of `[minute, cards, more]` in virtual time, and gives each attempt as "minute: news". Nothing is kept
 * between beats but ledger rows, so every beat is also a restart. `answers` are those of the first attempts.
 */
function play(beats, { destination = {}, settings = {}, timezone, answers = [], acks = [] } = {}) {
  const [rows, said, words] = [[], [], new Map()];
  const left = [...answers];
  let blindSince;
  for (const [minute, cards, more] of beats) {
    const now = at(minute);
    const marked = cards.map((one) =>
      acknowledged(
        one,
        acks.filter((ack) => ack.at <= now),
        now,
        1440 * MINUTE,
      ),
    );
    const shift = shiftFor(destination, shiftOf(marked, { now, timezone, ...more }));
    blindSince = isBlind(shift) ? (blindSince ?? now) : undefined;
    const write = (...entries) => rows.push(...entries.map((entry) => ({ ...entry, at: iso(now) })));
    for (;;) {
      const history = historyOf(rows, "d", more?.startedAt ?? START);
      const step = decide({ shift, settings, destination, history, acks, now, startedAt: START, blindSince });
      if (step.do === "nothing" || step.do === "wait") break;
      if (step.do === "record") {
        write(deliveryEntry(step.delivery));
        continue;
      }
      const before = step.delivery ?? {
        delivery: `m${rows.length}`,
        destination: "d",
        blob: "",
        attempt: 0,
        doubts: 0,
      };
      const sending = { ...before, state: "sending", attempt: before.attempt + 1, retryAt: undefined };
      const news = step.news ?? [];
      if (step.news)
        words.set(
          sending.delivery,
          news.map((one) => `${one.kind} ${one.name ?? one.day ?? ""}`.trim()),
        );
      write(...news.map((one) => newsEntry(sending, one)), deliveryEntry(sending));
      said.push(`${minute}: ${step.news ? "" : "again "}${words.get(sending.delivery).join(", ")}`);
      const answer = left.shift() ?? { state: "sent" };
      if (answer === "killed") break;
      write(deliveryEntry(concluded(sending, answer, now)));
    }
  }
  return said;
}

const A = (...detections) => card("A", detections);
const [waiting, stopped, clear] = [A(found("waiting")), A(found("stopped")), A()];
const waitingB = card("B", [found("waiting")]);
const each = (...cards) => cards.map((one, index) => [index * 10, [one].flat()]);
const during = (minutes, ...cards) => minutes.map((minute) => [minute, cards]);
const stale = { sources: [source("stale")] };

describe("a card", () => {
  const unchecked = [{ indicator: "stall", reason: "unread" }];
  const routine = { ...found("quiet", -5), indicator: "silent-routine" };
  it.each([
    ["is told once", each(clear, waiting, waiting, waiting), ["10: worse A"]],
    ["recovers once", each(waiting, clear, clear), ["0: worse A", "10: recovered A"]],
    ["relapses", each(waiting, clear, waiting), ["0: worse A", "10: recovered A", "20: worse A"]],
    ["gets worse", each(stopped, A(found("waiting"), found("stopped"))), ["0: worse A", "10: worse A"]],
    ["asks something new", each(waiting, A(found("waiting", 5))), ["0: worse A", "10: worse A"]],
    ["falls back to what was told", each(A(found("waiting"), found("stopped")), stopped), ["0: worse A"]],
    ["gains a lesser finding", each(waiting, A(found("waiting"), found("quiet"))), ["0: worse A"]],
    ["counts on", each(...["3 times", "9 times"].map((n) => A(found("repeating", -9, n)))), ["0: worse A"]],
    ["misses a routine in one silence", each(A(found("quiet")), A(routine)), ["0: worse A"]],
    ["is only worth a look", each(A(found("flagged")), clear), []],
    ["turns unknown and back", each(waiting, card("A", [], { state: "unknown" }), waiting), ["0: worse A"]],
    ["is clear only as of earlier", each(waiting, card("A", [], { asOf: iso(START) })), ["0: worse A"]],
    ["is flagged, its stall unchecked", each(stopped, card("A", [found("flagged")], { unchecked })), ["0: worse A"]],
    ["vanishes and returns", each(waiting, [], waiting), ["0: worse A"]],
    ["is a local session", each(card("A", [found("waiting")], { local: "claude" })), []],
  ])("%s", (_, beats, expected) => expect(play(beats)).toEqual(expected));

  it.each([
    [{ states: ["flagged"] }, each(A(found("flagged", -60)), A(found("flagged", -20))), ["0: worse A"]],
    [{ states: ["waiting"] }, each(stopped, waiting, stopped), ["10: worse A", "20: recovered A"]],
    [{ states: ["stopped"] }, each(stopped, waiting), ["0: worse A"]],
    [{ states: [] }, each(waiting), []],
    [{ local: true }, each(card("A", [found("waiting")], { local: "codex" })), ["0: worse A"]],
  ])("for a destination that chose %j", (destination, beats, expected) =>
    expect(play(beats, { destination })).toEqual(expected),
  );
});

it("groups what comes within the gap, and leaves out what came and went in it", () => {
  const [c, d] = ["C", "D"].map((name) => card(name, [found("stopped")]));
  const beats = [...during([0], waiting), ...during([0.5], waiting, waitingB, d), ...during([1], clear, waitingB, c)];
  expect(play(beats)).toEqual(["0: worse A", "1: worse B, worse C, recovered A"]);
});

describe("quiet hours", () => {
  const night = { destination: { quietHours: { from: "22:00", to: "07:00" } }, timezone: "Europe/Berlin" };
  const noon = { destination: { quietHours: { from: "12:00", to: "13:00" } } };
  // In Berlin, 22:00 is minute 540 and 07:00 is minute 1080.
  it.each([
    ["begin on the minute", night, [...during([539], waiting), ...during([540], clear)], ["539: worse A"]],
    ["hold across midnight", night, during([540, 700, 1079, 1080], waiting), ["1080: worse A"]],
    ["drop what is no longer true", night, [...during([600], waiting), ...during([1080], clear)], []],
    ["lie within a day", noon, during([0, 59, 60], waiting), ["60: worse A"]],
    [
      "overtake a retry",
      { ...night, answers: [{ state: "retry" }] },
      [...during([539, 541], waiting), ...during([1080], clear, waitingB)],
      ["539: worse A", "1080: worse B"],
    ],
    ["hold a digest", { ...night, settings: { digest: "23:00" } }, during([600, 1080]), ["1080: digest 2026-12-15"]],
  ])("%s", (_, options, beats, expected) => expect(play(beats, options)).toEqual(expected));
});

describe("sight", () => {
  const blind = (minutes, more = stale) => minutes.map((minute) => [minute, [], more]);
  it.each([
    ["a blip", [...blind([0, 4]), ...during([5]), ...blind([6, 10])], []],
    ["lost and regained", [...blind([0, 5, 60]), ...during([70, 80])], ["5: lost-sight", "70: regained-sight"]],
    ["one source of two", blind([0, 9], { sources: [source("failed"), source("fresh", "app")] }), []],
    ["no source of the account", blind([0, 9], { sources: [source("fresh", "claude")] }), ["9: lost-sight"]],
    ["only local logs", blind([0, 9], { sources: [source("failed"), source("fresh", "claude")] }), ["9: lost-sight"]],
  ])("%s", (_, beats, expected) => expect(play(beats)).toEqual(expected));

  it("needs no account for a destination that hears of local sessions", () =>
    expect(play(blind([0, 9], { sources: [source("fresh", "claude")] }), { destination: { local: true } })).toEqual(
      [],
    ));
});

it("sends one digest a day, and one for days that were missed", () => {
  expect(play(during([0, 59, 60, 61, 1499, 1500, 6000, 6001]), { settings: { digest: "13:00" } })).toEqual([
    "60: digest 2026-12-15",
    "1500: digest 2026-12-16",
    "6000: digest 2026-12-19",
  ]);
});

describe("an ack", () => {
  const ack = (of, from, until) => [
    { bot: of.id, findings: [findingId(of, of.detections[0])], at: at(from), until: until ? at(until) : null },
  ];
  const flagged = A(found("flagged"));
  it.each([
    ["silences", ack(waiting, 0), during([0, 5000], waiting), []],
    ["ends when the finding changes", ack(waiting, 0), each(waiting, A(found("waiting", 5))), ["10: worse A"]],
    [
      "ends when the card gets worse",
      ack(stopped, 0),
      each(stopped, A(found("waiting"), found("stopped"))),
      ["10: worse A"],
    ],
    ["runs out once", ack(waiting, 5, 20), during([0, 10, 20, 30], waiting), ["0: worse A", "20: reminder A"]],
    ["lets a recovery through", ack(waiting, 5), each(waiting, waiting, clear), ["0: worse A", "20: recovered A"]],
    ["of a count lasts one shift", ack(flagged, 0), during([0, 1439, 1440], flagged), ["1440: worse A"]],
  ])("%s", (_, acks, beats, expected) =>
    expect(play(beats, { acks, destination: { states: ["waiting", "stopped", "flagged"] } })).toEqual(expected),
  );

  it("does not silence a later finding for a destination that hears only of that", () => {
    const beats = each(waiting, A(found("waiting"), found("repeating")));
    expect(play(beats, { acks: ack(waiting, 0), destination: { states: ["repeating"] } })).toEqual(["10: worse A"]);
  });
});

describe("a delivery", () => {
  const [doubt, failed] = [{ state: "uncertain" }, { state: "failed" }];
  const always = during([0, 1, 2, 3, 9, 10, 600], waiting);
  it.each([
    ["waits as asked", [{ state: "retry", waitMs: 10 * MINUTE }], always, ["0: worse A", "10: again worse A"]],
    [
      "gives way to the present after an hour, and still waits as asked",
      [{ state: "retry", waitMs: 90 * MINUTE }],
      [...during([0], waiting), ...during([61, 89, 90], clear, waitingB)],
      ["0: worse A", "90: worse B"],
    ],
    ["is resumed after a kill", ["killed"], always, ["0: worse A", "2: again worse A"]],
    [
      "is given up after three doubts",
      [doubt, doubt, doubt],
      always,
      ["0: worse A", "1: again worse A", "2: again worse A"],
    ],
    ["that was refused is not tried again", [failed], always, ["0: worse A"]],
    [
      "that was refused goes once watch starts again",
      [failed],
      [...during([0, 4], waiting), ...[5, 9].map((minute) => [minute, [waiting], { startedAt: at(5) }])],
      ["0: worse A", "5: worse A"],
    ],
    [
      "that was refused goes once another gets through",
      [failed],
      [...during([0], waiting), ...during([5, 6, 7], waiting, waitingB)],
      ["0: worse A", "5: worse B", "6: worse A"],
    ],
  ])("%s", (_, answers, beats, expected) => expect(play(beats, { answers })).toEqual(expected));

  it.each([
    [1, undefined, 2],
    [4, undefined, 16],
    [4, 1, 16],
    [2000, undefined, 600],
    [1, 1e20, 86_400],
  ])("backs off after attempt %i, asked for %s s, by %i s", (attempt, asked, seconds) => {
    const { retryAt } = concluded({ attempt, doubts: 0 }, { state: "retry", waitMs: asked && asked * SECOND }, START);
    expect(retryAt).toBe(iso(START + seconds * SECOND));
  });
});
