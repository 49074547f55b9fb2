import { join } from "node:path";
import { expect, test } from "vitest";
import { readGrants } from "../../server/grants/store.ts";
import { summariesOf } from "../../server/packs/list.ts";
import { PACK, under } from "../packs/rig.js";
import { workspace } from "../support/bin.js";
import { bot, declaring } from "../sync/accounts.js";
import { rowsOf, succeeds } from "./trial.js";

test("commands of every kind at once, on a workspace with no data/ yet, each keep their work", async () => {
  const space = workspace({ files: { ...declaring(["Ada", "Bo"]), ...under("news", PACK) } });
  const { calls } = space.simulate({ agents: [bot("a", "Ada")] });
  const grant = (service) => ["grants", "grant", "Ada", "--service", service, "--scopes", "read", "--ref", "env:LOGIN"];
  const commands = [
    ["sync", "apply", "--approve"],
    ["dispatch", "Ada", "Count the stock", "--no-spec"],
    ["pack", "add", "./news"],
    ["report"],
    ...["One", "Two"].map((words) => ["spec", "add", words, "--steps", "a"]),
    ...["mail", "github"].map(grant),
  ];
  await Promise.all(commands.map((args) => succeeds(space.run(...args))));

  const sent = (word) => calls().filter(({ argv }) => argv.includes(word)).length;
  expect([sent("create"), sent("send"), (await rowsOf(space, "run-started")).length]).toEqual([1, 1, 1]);
  expect((await space.json("spec", "list")).entries).toMatchObject([1, 2].map((id) => ({ id, attested: true })));
  expect(readGrants(join(space.dir, "data"))).toHaveLength(2);
  expect(summariesOf(space.dir)).toMatchObject([{ name: "news", intact: true }]);
  await succeeds(space.run("audit", "--verify"));
});
