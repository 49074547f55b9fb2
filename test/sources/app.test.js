import { mkdirSync, readFileSync, rmSync, statSync, utimesSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { person, says, widget } from "../../fixtures/entries.ts";
import { findSources } from "../../server/sources/find.ts";
import { defaultAppFolder } from "../../server/sources/app-folder.ts";
import { put, scratch } from "../support/scratch.js";
import { putSlice } from "../../fixtures/layout.js";
import { accountOf, appRig, at, bot, foremanOn, isoAt, setClock, setEnv } from "./rig.js";

const question = widget(at(-5), "Which branch?", ["main"]);
const request = person(at(-5), "Check the build.");

async function start(account, options) {
  setClock(0);
  const rig = appRig();
  const files = rig.set(account, options);
  const marker = join(rig.spec.path, "sand-session-marker.json");
  const beat = () => put(marker, { aliveAtMs: Date.now() });
  return { rig, files, marker, beat, dir: rig.spec.path, ...(await foremanOn([rig])) };
}

it.each([
  ["plain", "a"],
  ["hashed", "a".repeat(150)],
])("reads a file of %s name with a byte-order mark", async (_, id) => {
  const { files, look } = await start(accountOf({ [id]: [question] }));
  for (const path of [files.roster, files.threads.get(id)]) put(path, `\uFEFF${readFileSync(path, "utf8")}`);
  expect((await look(0)).states).toEqual({ [id]: "waiting" });
});

it("keeps a card as it last stood while its file is half written", async () => {
  const { files, look, beat } = await start(accountOf({ a: [request] }));
  expect((await look(60, beat)).states.a).toBe("stopped");
  const path = files.threads.get("a");
  const whole = readFileSync(path, "utf8");
  expect((await look(61, () => put(path, whole.slice(0, 50)))).card("a")).toMatchObject({
    state: "stopped",
    asOf: isoAt(60),
  });
  expect((await look(62, () => put(path, whole))).card("a").asOf).toBeUndefined();
});

it("reads the active account only, and follows a switch", async () => {
  const { rig, dir, look } = await start(accountOf({ theirs: [request] }), { slot: "google|x.y@example.com" });
  rig.set(accountOf({ mine: [question] }));
  expect((await look(0)).states).toEqual({ mine: "waiting" });
  putSlice(dir, "client-meta.account-slot", "google|x.y@example.com");
  expect((await look(1)).states).toEqual({ theirs: "clear" });
});

it("opens no draft and no login", async () => {
  const { dir, look } = await start(accountOf({ a: [question] }));
  const others = [
    putSlice(dir, "account.auth0%7Cuser%2E1.composer.drafts", { text: "draft" }),
    putSlice(dir, `account.auth0%7Cuser%2E1.composer.drafts.${"a".repeat(200)}`, { text: "draft" }),
    put(join(dir, "sand-secrets.json"), {}),
  ];
  // A read moves an access time that is older than the file's last change.
  for (const path of others) utimesSync(path, 1, 2);
  expect((await look(0)).states).toEqual({ a: "waiting" });
  expect(others.map((path) => statSync(path).atimeMs)).toEqual([1000, 1000, 1000]);
});

it.each([
  ["ends in a request", [request]],
  ["is empty", []],
])("calls a bot unknown whose transcript is behind and %s", async (_, entries) => {
  const { look, beat } = await start({ agents: [bot("a", { lastActivityAt: at(10) })], threads: { a: entries } });
  const card = (await look(60, beat)).card("a");
  expect(card).toMatchObject({ state: "unknown", detections: [], headline: expect.stringContaining("behind") });
});

it("is not behind when the last activity was a long reply that it saw finish", async () => {
  const { look } = await start(accountOf({ a: [says(at(0), "The figures", { id: "r", streaming: true })] }));
  await look(0);
  const threads = { a: [says(at(0), "The figures are in the sheet.", { id: "r" })] };
  expect((await look(4, { agents: [bot("a", { lastActivityAt: at(4) })], threads })).states.a).toBe("clear");
});

it("judges as of the last heartbeat once the app is closed", async () => {
  const { look, beat, marker } = await start(accountOf({ a: [request] }));
  await look(10, beat);
  for (const view of [await look(60), await look(61, () => rmSync(marker))]) {
    expect(view.source).toMatchObject({ status: "stale", observedAt: isoAt(10), fix: expect.stringMatching(/^Open/) });
    expect(view.card("a")).toMatchObject({ state: "clear", asOf: isoAt(10) });
  }
});

it("takes the cache's own folder for the app's, and says when there is none", async () => {
  const { files } = await start(accountOf({ a: [question] }));
  const lookAt = async (path) => (await foremanOn([{ spec: { kind: "app", path } }])).look(0);
  expect((await lookAt(dirname(files.roster))).states).toEqual({ a: "waiting" });
  expect((await lookAt(scratch())).source.error).toMatch(/holds no sand-client-persistence/);
});

it("is found where the app keeps it", () => {
  const home = scratch();
  setEnv({ HOME: home, XDG_CONFIG_HOME: home, APPDATA: home, PATH: home, FOREMAN_GBOT: undefined });
  expect(findSources()).toEqual([]);
  mkdirSync(join(defaultAppFolder(), "sand-client-persistence"), { recursive: true });
  expect(findSources()).toEqual([{ kind: "app" }]);
});
