// What foreman still manages after lists that were short or empty.
import { expect, test } from "vitest";
import { bot, declaring, words } from "./accounts.js";
import { rig } from "./rig.js";

const BOUND = { Ada: "a", Bo: "b", Cy: "c" };
const AGENTS = [bot("a", "Ada"), bot("b", "Bo"), bot("c", "Cy")];
const LAST_BOT = { files: declaring([], [], { bots: { Old: "o" } }), agents: [bot("o", "Old")] };
const pruning = async (space) => (await space.plan({ prune: true })).changes.map(words);

test.for([
  ["", false],
  [", after a delete that was ignored", true],
])("an orphan that one list left out stays bound%s", async ([, prune]) => {
  const files = declaring(["Ada", "Bo"], [], { bots: BOUND });
  const space = rig({ files, agents: AGENTS, faults: [{ kind: "ignored" }] });
  await space.apply({ prune });
  const orphan = space.account.agents.pop();
  expect(await space.apply()).toMatchObject({ ok: true, changes: [] });
  space.account.agents.push(orphan);
  expect([space.bindings().bots, await pruning(space)]).toEqual([BOUND, ["delete bot Cy"]]);
});

test("orphans that are gone, and earlier names, do not make the roster look short", async () => {
  const files = declaring([{ name: "Ada", previously: ["Bo", "Cy"] }], [], { bots: { ...BOUND, Di: "d", Ed: "e" } });
  expect(await pruning(rig({ files, agents: [AGENTS[0]] }))).toEqual([]);
});

test("--rebind keeps what is live, an orphan and a bot that renamed itself included", async () => {
  const files = declaring(["Ada", "Bo"], [], { bots: { ...BOUND, Di: "d" } });
  const space = rig({ files, agents: [bot("a", "Ace"), bot("x", "Bo"), bot("c", "Cy")] });
  expect((await space.apply({ rebind: true })).changes.map(words)).toEqual(["update bot Ada"]);
  expect(space.bindings().bots).toEqual({ ...BOUND, Bo: "x" });
});

test("--rebind replaces bindings that cannot be read", async () => {
  const space = rig({ files: { ...declaring(["Ada"]), "data/bindings.json": "{" }, agents: AGENTS });
  await space.apply({ rebind: true });
  expect(space.bindings().bots).toEqual({ Ada: "a" });
});

test.for([
  ["bad-gateway", "uncertain", { Old: "o" }],
  // gbot prints the bot that it meant to delete, whatever the host replied.
  ["html-reply", "done", {}],
])("the last bot's delete gets %s, then lists are empty: it can still be pruned", async ([fault, status, bound]) => {
  const space = rig(LAST_BOT);
  let sent = false;
  space.hooks.fault = (method) => {
    if (method !== "deleteAgent") return sent ? "html-reply" : undefined;
    sent = true;
    return fault;
  };
  expect((await space.apply({ prune: true })).changes).toMatchObject([{ status }]);
  await space.apply({ prune: true });
  expect(space.bindings().bots).toEqual(bound);
  space.hooks.fault = undefined;
  expect(await pruning(space)).toEqual(["delete bot Old"]);
});

test("with no bindings, the plan warns of an account that lists nothing", async () => {
  const space = rig({ files: declaring(["Ada"]), agents: AGENTS, faults: [{ kind: "html-reply" }] });
  expect((await space.plan()).warnings).toEqual([expect.stringMatching(/^The account lists nothing/)]);
});
