// The commands that write only to this machine's files.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { readGrants } from "../../server/grants/store.ts";
import { addPack } from "../../server/packs/add.ts";
import { deployPack } from "../../server/packs/deploy.ts";
import { summariesOf } from "../../server/packs/list.ts";
import { removePack } from "../../server/packs/remove.ts";
import { readList } from "../../server/spec/store.ts";
import { createWorkspace } from "../../server/workspace/create.ts";
import { workspaceAt } from "../../server/workspace/workspace.ts";
import { EXPORT, bead, jsonl, links } from "../beads/beads.js";
import { ENV, HOOKS, github } from "../ingress/rig.js";
import { PACK, under } from "../packs/rig.js";
import { until, workspace } from "../support/bin.js";
import { scratch } from "../support/scratch.js";
import { giving, rowsOf, succeeds, survives, textOf, unless } from "./trial.js";

survives("init", () => {
  const space = workspace({ config: null });
  const model = { dir: scratch() };
  const files = createWorkspace(model.dir);
  const isDone = () =>
    expect(files.map((file) => textOf(space, file))).toEqual(files.map((file) => textOf(model, file)));
  return { space, give: giving("init"), isDone };
});

async function withSpec() {
  const space = workspace({ files: { [EXPORT]: jsonl(bead("b", links("blocks", "a")), bead("a"), bead("c")) } });
  await succeeds(space.run("spec", "add", "Old", "--steps", "a"));
  const entries = () => readList(workspaceAt(space.dir));
  async function expectEntries(...descriptions) {
    expect(await entries()).toMatchObject(descriptions.map((description) => ({ description, attested: true })));
    expect(JSON.parse(textOf(space, "spec.json")).entries).toHaveLength(descriptions.length);
  }
  return { space, expectEntries, hasGrown: async () => (await entries()).length > 1 };
}

survives("spec add", async () => {
  const { space, expectEntries, hasGrown } = await withSpec();
  const give = giving("spec", "add", "New", "--steps", "a");
  return {
    space,
    give,
    again: unless(hasGrown, give),
    isDone: (times) => expectEntries("Old", ...Array(times).fill("New")),
  };
});

survives("spec supersede", async () => {
  const { space, expectEntries, hasGrown } = await withSpec();
  const give = giving("spec", "supersede", "1", "New");
  return {
    space,
    give,
    again: unless(hasGrown, give),
    isDone: () => expectEntries("Old", "New"),
    isRefusedTwice: true,
  };
});

survives("spec import", async () => {
  const { space, expectEntries } = await withSpec();
  return { space, give: giving("spec", "import"), isDone: () => expectEntries("Old", "Do a", "Do b", "Do c") };
});

const grant = (service) => ["grants", "grant", "Scout", "--service", service, "--scopes", "read", "--ref", "env:LOGIN"];

async function withGrant() {
  const space = workspace({ files: { "crews/desk.yaml": "bots: [{ name: Scout }]" } });
  await succeeds(space.run(...grant("mail")));
  return { space, services: () => readGrants(join(space.dir, "data")).map(({ service }) => service) };
}

survives("grants grant", async () => {
  const { space, services } = await withGrant();
  async function isDone() {
    expect(services()).toEqual(["mail", "github"]);
    expect((await rowsOf(space)).at(-1)).toMatchObject({ type: "grant", service: "github" });
  }
  return { space, give: giving(...grant("github")), isDone };
});

survives("grants revoke", async () => {
  const { space, services } = await withGrant();
  const give = giving("grants", "revoke", "Scout");
  async function isDone() {
    expect(services()).toEqual([]);
    expect((await rowsOf(space)).at(-1)).toMatchObject({ type: "revoke", service: "mail" });
  }
  return { space, give, again: unless(() => services().length === 0, give), isDone, isRefusedTwice: true };
});

survives("gate", async () => {
  const { space } = await withGrant();
  const isDone = async (times) => expect((await rowsOf(space, "gate")).length).toBeGreaterThanOrEqual(times);
  return { space, give: giving("gate", "Scout", "--service", "mail", "--scope", "read"), isDone };
});

async function withPack(...steps) {
  const space = workspace({ files: { "crews/own.yaml": "bots: [{ name: Own }]", ...under("news", PACK) } });
  if (steps.includes("added")) await addPack(space.dir, join(space.dir, "news"));
  if (steps.includes("deployed")) await deployPack(space.dir, "news", { trust: true });
  const deployed = () => Object.keys(PACK).map((file) => textOf(space, `crews/${file}`));
  return { space, deployed, packs: () => summariesOf(space.dir) };
}

survives("pack add", async () => {
  const { space, packs } = await withPack();
  const isDone = () => expect(packs()).toMatchObject([{ name: "news", state: "ENABLED", intact: true }]);
  return { space, give: giving("pack", "add", "./news"), isDone };
});

survives("pack deploy", async () => {
  const { space, packs, deployed } = await withPack("added");
  async function isDone() {
    expect([packs(), deployed()]).toMatchObject([[{ state: "TRUSTED", edited: [] }], Object.values(PACK)]);
    // The files have to be known as the pack's, or they would stay for good.
    await removePack(space.dir, "news");
    expect(deployed()).toEqual([undefined, undefined]);
  }
  return { space, give: giving("pack", "deploy", "news", "--trust"), isDone };
});

survives("pack remove", async () => {
  const { space, packs, deployed } = await withPack("added", "deployed");
  const give = giving("pack", "remove", "news");
  function isDone() {
    expect([packs(), deployed()]).toEqual([[], [undefined, undefined]]);
    expect(existsSync(join(space.dir, "crews/own.yaml"))).toBe(true);
  }
  return { space, give, again: unless(() => packs().length === 0, give), isDone, isRefusedTwice: true };
});

survives("ingress", async () => {
  const space = workspace({ config: { hooks: HOOKS, ingress: { port: 0 } } });
  Object.assign(space.env, ENV);
  const { path, ...delivery } = await github({ id: "one" });
  /** The server is killed as soon as it has answered, and only a 200 is an acknowledgement. */
  async function give({ start }) {
    const { child, output, ended } = start("ingress");
    const urlOf = () => /http:\/\/127\.0\.0\.1:\d+/.exec(output.stdout)?.[0];
    await until(() => urlOf() ?? child.signalCode ?? child.exitCode !== null);
    const answer = urlOf() && (await fetch(urlOf() + path, delivery).catch(() => undefined));
    child.kill("SIGKILL");
    return { ...(await ended), ...(answer?.status === 200 && { code: 0 }) };
  }
  const isDone = async () => expect(await rowsOf(space, "check-in")).toMatchObject([{ delivery: "one" }]);
  return { space, give, isDone, isRefusedTwice: true };
});
