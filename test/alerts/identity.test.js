import { expect, it } from "vitest";
import { direct, person, says } from "../../fixtures/entries.ts";
import { openMonitor } from "../../server/monitor/monitor.ts";
import { findingId } from "../../server/shift/acks.ts";
import { judge } from "../../server/shift/judge.ts";
import { workspaceAt } from "../../server/workspace/workspace.ts";
import { accountOf, ago, watching } from "../support/watching.js";

const times = (count, make) => Array.from({ length: count }, (_, n) => make(ago(300 - 5 * n), n));
const pair = [0, 1].map((n) => ({ id: `bot-${n}`, name: "AB"[n] }));
const trade = times(50, (at, n) => direct(at, pair[n % 2], pair[1 - (n % 2)], `Point ${n}: ${"abcdefg".slice(n % 7)}`));
const side = (own) => trade.map(({ sent, received }, n) => (n % 2 === own ? sent : received));
const crew = (more) => ({ "crews/c.yaml": `name: c\nbots:\n  - { name: A, instructions: Work., ${more} }\n` });
const hourly = crew('routines: [{ name: r, schedule: "0 * * * *", prompt: Go. }]');

it.each([
  ["loop", { A: times(50, (at) => says(at, "The upload failed, so I am retrying the upload.")) }],
  ["loop", { A: side(0), B: side(1) }],
  ["stall", { A: times(50, (at, n) => person(at, `Please send report ${n}.`)) }],
  ["unverified-claim", { A: times(50, (at, n) => says(at, `I have finished part ${n}.`)) }],
  ["quota-burn", { A: times(50, (at, n) => says(at, `Item ${n}.`)) }, crew("agent_budget: 3")],
  ["silent-routine", { A: [says(ago(600), "Nothing new today.")] }, hourly],
])("%s stays one finding as the shift slides and its count grows (%#)", async (indicator, threads, files) => {
  const { dir } = watching(accountOf(threads), { config: { shiftHours: 3 }, files });
  const monitor = await openMonitor(workspaceAt(dir), { now: ago(0) });
  await monitor.refresh();
  const seen = [200, 130, 60].map((minutes) => {
    const card = judge(monitor.inputs(ago(minutes))).cards.find(({ name }) => name === "A");
    const detection = card.detections.find((one) => one.indicator === indicator);
    return { id: findingId(card, detection), said: detection.summary + detection.since };
  });
  expect(new Set(seen.map(({ said }) => said)).size).toBeGreaterThan(1);
  expect(new Set(seen.map(({ id }) => id)).size).toBe(1);
});
