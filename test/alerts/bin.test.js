import { readFileSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { person, says } from "../../fixtures/entries.ts";
import { until, workspace } from "../support/bin.js";
import { put } from "../support/scratch.js";
import { accountOf, watching } from "../support/watching.js";
import { failedSession } from "./sessions.js";
import { DESTINATIONS, SECRETS, standIns } from "./stand-ins.js";

const began = Date.now();
const ago = (minutes) => began - minutes * 60_000;
const asking = (words = "") => [person(ago(9), "Plan the trip."), says(ago(8), `Which hotel should I book${words}?`)];
const answered = [...asking(), person(ago(1), "The first.")];
const { webhook, telegram } = DESTINATIONS;

async function rig(alerts, script, threads = () => ({ Scout: asking() })) {
  const { env, got } = await standIns(script);
  const space = watching(accountOf(threads(env)), { config: { alerts } });
  Object.assign(space.env, env);
  const read = (...path) => readFileSync(join(space.dir, "data", ...path), "utf8");
  const states = (name) =>
    read("audit.jsonl")
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line))
      .filter(({ type, destination }) => type === "delivery" && destination === name)
      .map(({ state }) => state);
  return { ...space, got, read, states };
}

const kindsOf = (posts) =>
  posts.map(({ events }) => events.map(({ kind, name }) => `${kind} ${name ?? ""}`.trim()).join());

it("gets through a 429 and a 500 to every service, pings the heartbeat, and keeps no secret", async () => {
  const names = Object.keys(DESTINATIONS);
  const script = Object.fromEntries(names.map((name) => [name, [[429, "1"], 500]]));
  const alerts = { destinations: DESTINATIONS, heartbeat: { urlEnv: "FOREMAN_ALERT_BEAT" } };
  const space = await rig(alerts, script, (env) => ({ Scout: asking(` for ${env.FOREMAN_ALERT_HOOK} today`) }));
  const { output } = space.start("watch");
  await until(() => space.got.webhook.length > 0 && names.every((name) => space.states(name).includes("sent")));
  for (const name of names) {
    expect(space.states(name)).toEqual(["sending", "retry", "sending", "retry", "sending", "sent"]);
    expect(space.got[name].at(-1).text).toContain("Scout: waiting on you");
  }
  expect(space.got.heartbeat).toHaveLength(1);
  expect(output.stderr).toContain("alerts to slack: HTTP 500: rollup_error");
  const blobs = readdirSync(join(space.dir, "data", "blobs")).map((name) => space.read("blobs", name));
  const kept = JSON.stringify([space.read("audit.jsonl"), blobs, output.stderr, space.got]);
  for (const secret of SECRETS) expect(kept).not.toContain(secret);
  expect((await space.run("audit", "--verify")).code).toBe(0);
});

it("resumes a delivery that a kill cut off, under the same key, and never repeats one that arrived", async () => {
  const space = await rig({ destinations: { webhook, telegram } }, { webhook: ["hang"], telegram: ["hang"] });
  const { got } = space;
  const killAfter = async (probe) => {
    const { child, ended } = space.start("watch");
    await until(probe);
    child.kill("SIGKILL");
    await ended;
  };
  await killAfter(() => got.webhook.length === 1 && got.telegram.length === 1);
  expect(space.states("webhook")).toEqual(["sending"]);
  await killAfter(() => ["webhook", "telegram"].every((name) => space.states(name).includes("sent")));
  expect(space.states("webhook")).toEqual(["sending", "uncertain", "sending", "sent"]);
  expect(got.webhook[1].idempotencyKey).toBe(got.webhook[0].idempotencyKey);
  expect(got.telegram[1].text).toBe(`(This may be a repeat.)\n${got.telegram[0].text}`);

  space.save(accountOf({ Scout: asking(), Clerk: asking() }));
  await killAfter(() => got.webhook.length === 3);
  expect(kindsOf(got.webhook)).toEqual(["worse Scout", "worse Scout", "worse Clerk"]);
});

it("sends from one of two watches, then from the other; and from no board, report or --now", async () => {
  const space = await rig({ destinations: { webhook }, lostSightMinutes: 0 });
  const past = space.start("watch", "--now", new Date(began).toISOString());
  await Promise.all([space.board(), space.run("report"), until(() => past.output.stdout)]);
  expect(space.got.webhook).toEqual([]);

  const first = space.start("watch");
  await until(() => space.got.webhook.length === 1 && space.states("webhook").includes("sent"));
  const second = space.start("watch");
  await until(() => second.output.stderr.includes("another watch sends them"));
  first.child.kill("SIGKILL");
  space.save(accountOf({ Scout: answered }));
  await until(() => space.got.webhook.length === 2);
  rmSync(join(space.dir, "saved", "bots.json"));
  await until(() => space.got.webhook.length === 3);
  expect(kindsOf(space.got.webhook)).toEqual(["worse Scout", "recovered Scout", "lost-sight"]);
  expect(space.got.webhook[1].text).toMatch(/Scout recovered: now no indicator fired, (?:working|active)/);
});

it("gives no heartbeat while a destination refuses, and after a restart sends what was refused", async () => {
  const space = await rig({ destinations: { webhook } }, { webhook: [401] });
  const first = space.start("watch");
  await until(() => first.output.stderr.includes("HTTP 401"));
  const alerts = { destinations: { webhook }, heartbeat: { urlEnv: "FOREMAN_ALERT_BEAT" } };
  put(join(space.dir, "foreman.config.json"), { sources: ["capture:saved"], alerts });
  await until(() => first.output.stderr.includes("no heartbeat: webhook refuses its alerts"));
  expect(space.got.heartbeat).toEqual([]);
  first.child.kill("SIGKILL");
  await first.ended;

  space.start("watch");
  await until(() => space.got.webhook.length === 2 && space.got.heartbeat.length === 1);
  expect(kindsOf(space.got.webhook)).toEqual(["worse Scout", "worse Scout"]);
});

it("tells of local sessions only where asked, and nothing of one that has left the shift", async () => {
  const { env, got } = await standIns();
  const alerts = { destinations: { telegram, webhook: { ...webhook, local: true } }, lostSightMinutes: 0 };
  const space = workspace({ config: { alerts: { ...alerts, digest: "00:00" } } });
  Object.assign(space.env, env);
  failedSession(space.home, "old", ago(300));
  space.start("watch");
  await until(() => got.webhook.length === 2 && got.telegram.length === 2);
  expect(got.telegram.map(({ text }) => text)).toEqual([
    expect.stringMatching(/lost sight.*No source of the account was found/s),
    expect.stringMatching(/Daily digest.*unknown, not empty/s),
  ]);
  expect(got.telegram.map(({ text }) => text).join()).not.toMatch(/Deploy|529/);
  expect(await space.json("ack", "old")).toMatchObject({ id: "claude-old" });

  put(join(space.dir, "foreman.config.json"), { alerts, shiftHours: 1 });
  failedSession(space.home, "new", ago(5));
  await until(() => got.webhook.length === 3);
  expect(kindsOf(got.webhook)).toEqual(["worse old: Deploy", "digest", "worse new: Deploy"]);
});

it("acknowledges a finding until it changes, and the card says so", async () => {
  const space = await rig({ destinations: { webhook } }, {}, () => ({ Scout: asking(), Clerk: answered }));
  expect(await space.run("ack", "Scuot")).toMatchObject({ code: 1, stderr: expect.stringContaining('"Scout"?') });
  expect(await space.run("ack", "Clerk")).toMatchObject({ code: 1, stderr: expect.stringContaining("no finding") });
  expect((await space.run("ack", "Scout", "--for", "soon")).code).toBe(2);
  const { until: end } = await space.json("ack", "scout", "--for", "2h");
  expect((await space.json("report")).cards[0].ack).toEqual({ at: expect.any(String), until: end });
  expect((await space.run("report")).stdout).toContain("acknowledged until");
  expect((await space.run("report", "--line")).stdout).toBe("1 waiting (1 acked), 1 clear\n");

  space.save(accountOf({ Scout: [...answered, says(ago(0.5), "Which room do you want?")], Clerk: answered }));
  expect((await space.json("report")).cards[0]).toSatisfy(({ state, ack }) => state === "waiting" && !ack);
});

it("tests each destination once, and says which failed and why", async () => {
  const unset = { ...webhook, urlEnv: "FOREMAN_ALERT_UNSET" };
  const space = await rig({ destinations: { ...DESTINATIONS, unset } }, { slack: [410] });
  const { code, stdout } = await space.run("alerts", "test", "--json");
  expect(code).toBe(1);
  expect(JSON.parse(stdout).trials.map(({ reason }) => reason)).toEqual([
    undefined,
    "HTTP 410: channel_is_archived",
    undefined,
    expect.stringContaining("FOREMAN_ALERT_UNSET is not set"),
  ]);
});

it("says fixture under --demo, in an alert and in a digest", async () => {
  const { env, got } = await standIns();
  const space = workspace();
  Object.assign(space.env, env);
  const { stderr } = await space.run("--demo", "alerts", "test");
  put(/ to (\S+), as/.exec(stderr)[1], { alerts: { destinations: { webhook }, digest: "00:00" } });
  space.start("--demo", "watch");
  await until(() => got.webhook.length === 2);
  expect(got.webhook[1].text).toContain("Daily digest");
  for (const post of got.webhook)
    expect(post).toMatchObject({ fixture: true, text: expect.stringContaining("fixture") });
});
