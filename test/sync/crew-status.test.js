import { expect, test } from "vitest";
import { loadConfig } from "../../server/config/load.ts";
import { loadCrews } from "../../server/crews/load.ts";
import { sceneOf } from "../../server/shift/judge.ts";
import { crewStatus } from "../../server/sync/crew-status.ts";
import { renderCrewStatus } from "../../server/terminal/crew-status.ts";
import { penOf } from "../../server/terminal/parts.ts";
import { afterGap, calm, entry, historyOf, order, post, said } from "../support/night.js";
import { scratch } from "../support/scratch.js";

const AT = "2027-03-10T12:00:00.000Z";
const NOW = Date.parse(AT);
const ROUTINE = '{ name: round, schedule: "0 13 * * *", prompt: Go round. }';
const ADA = `{ name: Ada, routines: [${ROUTINE}] }`;

/** `threads` holds entries by id, or null where unread. An id is its name and a number; "#" opens a group of all. */
function statusOf(crew, threads, { stale = false, asOf } = {}) {
  const ids = Object.keys(threads ?? {});
  const agentOf = (id) => {
    const isGroup = id.startsWith("#");
    const members = isGroup ? ids.filter((other) => other !== id) : [];
    return { id, name: id.replace(/[#\d]/g, ""), kind: isGroup ? "group" : "bot", members, profile: {} };
  };
  const threadOf = (id) =>
    threads[id]
      ? { events: historyOf(id, threads[id]).events(NOW), path: `${id}.jsonl`, readAt: asOf ?? NOW, asOf }
      : { events: [], readAt: null, problem: "it timed out" };
  const observation = { roster: threads && ids.map(agentOf), threads: new Map(ids.map((id) => [id, threadOf(id)])) };
  const declared = loadCrews(scratch({ "crews/shop.yaml": crew }), "UTC");
  const status = crewStatus(sceneOf({ observation, config: loadConfig(undefined), declared, now: NOW }), { stale });
  const sources = [{ kind: "gbot", status: "fresh", observedAt: AT }];
  return { at: AT, timezone: "UTC", fixture: false, stale, sources, problems: [], ...status };
}

const rendered = (status, columns = 120) => renderCrewStatus(status, penOf({ columns }));

test.for([
  ["a bot that spoke", { Ada: calm(5) }, "live | 5m ago"],
  ["a bot that spoke in a group", { Ada: calm(), "#Shop": [post("Ada", 7, "Done.")] }, "live | 7m ago"],
  ["a bot that never spoke", { Ada: [order(5)] }, "live | never spoke"],
  ["an unread thread", { Ada: null }, "live | unknown"],
  ["an unread group", { Ada: [], "#Shop": null }, "live | unknown"],
  ["an unread group, and earlier words", { Ada: calm(5), "#Shop": null }, "live | 5m ago, or later"],
  ["a thread whose start was never seen", { Ada: [afterGap(order(5))] }, "live | unknown"],
  ["words with no time", { Ada: [...calm(5), said(null, "More.")] }, "live | 5m ago, or later"],
  ["namesakes", { Ada1: calm(), Ada2: calm() }, "live | unknown"],
  ["an absent bot", { Bo: [] }, "not live"],
  ["no roster", null, "unknown | unknown"],
  ["a stale roster without it", { Bo: [] }, "unknown | unknown", { stale: true }],
  ["a stale, empty thread", { Ada: [] }, "was live | unknown", { stale: true, asOf: NOW - 60_000 }],
])("the columns for %s", ([, threads, expected, options]) => {
  const row = /^ {2}Ada +(.*)$/m.exec(rendered(statusOf("bots: [{ name: Ada }]", threads, options)));
  expect(row[1].replace(/ {2,}/g, " | ")).toBe(expected);
});

const paused = entry(9, {
  kind: "event",
  event: { type: "automation-changed", action: "disabled", automationName: "round" },
});
const PAIR = `bots: [${ADA}, { name: Bo }]`;
test.for([
  ["nothing", PAIR, { Ada: [], Bo: [] }, []],
  ["a crew in git only", PAIR, { Cy: [] }, ["git-only crews/shop.yaml"]],
  ["a missing bot", PAIR, { Ada: [] }, ["missing crews/shop.yaml:1"]],
  ["an ambiguous name", PAIR, { Ada: [], Bo1: [], Bo2: [] }, ["ambiguous crews/shop.yaml:1"]],
  ["a paused routine", PAIR, { Ada: [paused], Bo: [] }, ["routine-stopped Ada.jsonl:1"]],
  ["a bot that nothing wakes", `${PAIR}\ngroups: []`, { Ada: [], Bo: [] }, ["nothing-wakes crews/shop.yaml:1"]],
  ["nothing, when a person woke it", "bots: [{ name: Bo }]", { Bo: calm() }, []],
  ["nothing about a local member", "bots: [{ name: Cy, agent: codex }]", { Bo: [] }, []],
  ["no absence without a roster", PAIR, null, []],
  ["no absence from a stale roster", PAIR, { Cy: [] }, [], { stale: true }],
])("finds %s", ([, crew, threads, expected, options]) => {
  const { findings } = statusOf(crew, threads, options);
  expect(findings.map(({ finding, evidence }) => `${finding} ${evidence}`)).toEqual(expected);
});

test.for([
  [{ Bo: [] }, /^Nothing wakes Bo/],
  [{ Bo: null }, /^Nothing declared wakes Bo.*unknown\.$/],
  [null, /^Nothing declared wakes Bo.*unknown\.$/],
])("what was not read may have woken it: %o", ([threads, summary]) => {
  expect(statusOf("bots: [{ name: Bo }]", threads).findings[0].summary).toMatch(summary);
});

test("reads well in 60 and in 120 columns", () => {
  const routines = `[${ROUTINE}, { name: poll, schedule: "@every 30m", prompt: Poll. }]`;
  const status = statusOf(`bots: [{ name: Ada, routines: ${routines} }, { name: Bo }, { name: Cy, agent: codex }]`, {
    Ada: calm(65),
  });
  expect(status.bots[0].routines.map((each) => each.computedNextRun)).toEqual(["2027-03-10T13:00:00.000Z", null]);
  expect(rendered(status, 60)).toMatchInlineSnapshot(`
    "gbot: fresh, read 12:00

      Bot  Account   Last seen
    shop
      Ada  live      1h 5m ago
        round, next run 13:00 · At 13:00 (UTC)
        poll, next run unknown · Every 30 minutes
      Bo   not live
      Cy   local

    A next run is computed from the schedule, and shown in UTC.
    foreman cannot see whether a routine is armed.

    Findings
      - Bo is declared, but not on the account.
        crews/shop.yaml:1
    "
  `);
  expect(rendered(status, 120)).toMatchInlineSnapshot(`
    "gbot: fresh, read 12:00

      Bot  Account   Last seen  Next run  Routine
    shop
      Ada  live      1h 5m ago  13:00     round · At 13:00 (UTC)
                                unknown   poll · Every 30 minutes
      Bo   not live
      Cy   local

    A next run is computed from the schedule, and shown in UTC. foreman cannot see whether a routine is armed.

    Findings
      - Bo is declared, but not on the account.
        crews/shop.yaml:1
    "
  `);
});
