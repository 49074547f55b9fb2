import { dirname } from "node:path";
import { expect, test } from "vitest";
import { healthyWeek } from "../../fixtures/healthy-week/index.ts";
import { loadConfig } from "../../server/config/load.ts";
import { loadCrews } from "../../server/crews/load.ts";
import { rankOf } from "../../server/model/state.ts";
import { HOUR } from "../../server/model/time.ts";
import { judge } from "../../server/shift/judge.ts";
import { historyOf } from "../support/night.js";

test("at no hour of a healthy week is a card above worth a look", () => {
  const { from, to, agents, threads, crewsDir } = healthyWeek();
  const config = { ...loadConfig(undefined), timezone: "Europe/Berlin" };
  const declared = loadCrews(dirname(crewsDir), config.timezone);
  const roster = agents.map(({ id, name, isGroup, memberIds }) => ({
    id,
    name,
    kind: isGroup ? "group" : "bot",
    members: memberIds,
    profile: {},
  }));
  const histories = agents.map(({ id }) => [id, historyOf(id, threads[id])]);

  const alarms = [];
  const notes = new Set();
  for (let now = from; now <= to; now += HOUR) {
    const seen = new Map(
      histories.map(([id, history]) => [id, { events: history.events(now), path: id, readAt: now }]),
    );
    const shift = judge({ observation: { sources: [], roster, threads: seen, fixture: true }, config, declared, now });
    expect(shift.cards).toHaveLength(16);
    for (const { name, state, since, headline } of shift.cards) {
      if (state === "unknown" || rankOf(state) < rankOf("flagged"))
        alarms.push(`${name}, ${state} since ${since}: ${headline}`);
    }
    for (const { summary } of shift.notes) notes.add(summary);
  }
  expect([...new Set(alarms)], `${alarms.length} card-hours`).toEqual([]);
  expect([...notes]).toEqual([]);
});
