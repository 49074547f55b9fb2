import fc from "fast-check";
import { expect, test } from "vitest";
import { bot, declaring, group } from "./accounts.js";
import { rig } from "./rig.js";

// Few names, so that they collide.
const NAMES = ["Ada", "Bo", "Cy", "-dash", "--json", "Ada · Clerk", "Zoë 🦉", "__proto__"];
const GROUPS = ["Desk", "-yard", "Ada", "Loft"];
const maybe = (...values) => fc.constantFrom(undefined, ...values);
const text = maybe("", "Count.", "- one\n- two", "--gateway", "Zoë\t🦉");
const title = maybe("", "Clerk", "Bo", "-t");
const picks = (minLength) => fc.uniqueArray(fc.nat(5), { minLength, maxLength: 4 });

const liveBot = fc.record({
  name: fc.constantFrom(...NAMES, "ADA", "Guest", "Queen"),
  description: text,
  title,
  hiddenFromSidebar: fc.boolean(),
  boundAs: maybe(undefined, undefined, ...NAMES, "Orphan"),
});
const liveGroup = fc.record({
  name: fc.constantFrom(...GROUPS),
  picks: picks(1),
  boundAs: maybe(undefined, ...GROUPS),
});
const declaredBot = fc.record({
  name: fc.constantFrom(...NAMES),
  previously: maybe(undefined, ...NAMES),
  instructions: text,
  title,
  avatar: maybe({ shape: "egg" }, { color: "red" }),
  notify: maybe(true, false),
  hidden: maybe(true, false),
});
const declaredGroup = fc.record({ name: fc.constantFrom(...GROUPS), previously: maybe(...GROUPS), picks: picks(2) });
const byName = (item, maxLength) => fc.uniqueArray(item, { selector: ({ name }) => name, maxLength });

const worlds = fc.record({
  liveBots: fc.array(liveBot, { maxLength: 6 }),
  liveGroups: fc.array(liveGroup, { maxLength: 3 }),
  bots: byName(declaredBot, 5),
  groups: byName(declaredGroup, 3),
  dialect: fc.constantFrom("0.2", "0.3", "0.4"),
  titlesInNames: fc.boolean(),
  prune: fc.boolean(),
});

const pick = (list, indexes) =>
  list.length > 0 ? [...new Set(indexes.map((index) => list[index % list.length]))] : [];

/** A name, present or former, may be claimed once. */
function withFreeFormerNames(list) {
  const taken = new Set(list.map(({ name }) => name));
  return list.map(({ previously, ...rest }) =>
    !taken.has(previously) && taken.add(previously) ? { ...rest, previously } : rest,
  );
}

function build({ liveBots, liveGroups, dialect, titlesInNames, ...declared }) {
  const ids = liveBots.map((_, index) => `b${index}`);
  const boundOf = (list, prefix) =>
    Object.fromEntries(list.flatMap(({ boundAs }, index) => (boundAs ? [[boundAs, prefix + index]] : [])));
  const bound = { bots: boundOf(liveBots, "b"), groups: boundOf(liveGroups, "g") };
  const bots = withFreeFormerNames(declared.bots);
  const names = bots.map(({ name }) => name);
  const groups = withFreeFormerNames(declared.groups)
    .map(({ picks: indexes, ...rest }) => ({ ...rest, members: pick(names, indexes) }))
    .filter(({ members }) => members.length > 1);
  const agents = [
    ...liveBots.map(({ name, description, title, hiddenFromSidebar }, index) =>
      bot(ids[index], name, { description, title, hiddenFromSidebar }),
    ),
    ...liveGroups.map((each, index) => group(`g${index}`, each.name, pick(ids, each.picks))),
  ];
  return {
    bots,
    groups,
    bound,
    agents,
    space: rig({ files: declaring(bots, groups, bound), agents, dialect, titlesInNames }),
  };
}

/** Against the host's own state, so that a plan which overlooks a field cannot pass. */
function expectAsDeclared({ space, bots, groups }) {
  const bound = space.bindings();
  const live = (id) => space.account.agents.find((agent) => agent.id === id);
  for (const { name, instructions, title: declaredTitle, avatar, notify, hidden } of bots) {
    const agent = live(bound.bots[name]);
    const fields = {
      description: instructions,
      title: declaredTitle,
      avatarShape: avatar?.shape,
      avatarColor: avatar?.color,
      notifyOnAgentUpdates: notify,
      hiddenFromSidebar: hidden,
    };
    for (const [field, value] of Object.entries(fields)) expect(agent[field] ?? "").toBe(value ?? agent[field] ?? "");
    // "Ada" with the title "Clerk" cannot be told from "Ada · Clerk".
    expect([agent.name, `${agent.name} · ${agent.title}`, agent.name.replace(` · ${agent.title}`, "")]).toContain(name);
  }
  for (const { name, members } of groups) {
    const agent = live(bound.groups[name]);
    expect([agent.name, new Set(agent.memberIds)]).toEqual([name, new Set(members.map((each) => bound.bots[each]))]);
  }
}

async function expectRefusedUnwritten(space, { message }) {
  expect(message).toMatch(/^REFUSED: this plan cannot be applied safely\n.*(ambiguous|same members)/);
  expect([space.writes(), await space.ledger.rows()]).toEqual([[], []]);
}

test("apply, then the plan is empty, and nothing that is not managed was touched", async () => {
  const seen = { refused: 0, create: 0, update: 0, delete: 0, adopt: 0 };
  const holds = async (world) => {
    const built = build(world);
    const { space, agents, bound } = built;
    const applied = await space.apply({ prune: world.prune, allowMassDelete: true }).catch((error) => error);
    if (applied instanceof Error) {
      seen.refused++;
      return expectRefusedUnwritten(space, applied);
    }
    expect(applied.changes.filter(({ status }) => status !== "done")).toEqual([]);
    expect(await space.plan({ prune: world.prune })).toMatchObject({ changes: [], adoptions: [] });
    expectAsDeclared(built);

    const wasBound = [...Object.values(bound.bots), ...Object.values(bound.groups)];
    const managed = new Set([...wasBound, ...applied.adoptions.map(({ id }) => id)]);
    const left = new Set(space.account.agents.map(({ id }) => id));
    for (const agent of agents.filter(({ id }) => !managed.has(id))) {
      expect(space.writes().map(({ id }) => id)).not.toContain(agent.id);
      expect(space.account.agents).toContainEqual({
        ...agent,
        memberIds: agent.memberIds.filter((id) => left.has(id)),
      });
    }
    expect(agents.filter(({ id }) => !left.has(id) && !(world.prune && wasBound.includes(id)))).toEqual([]);
    for (const { action } of applied.changes) seen[action]++;
    seen.adopt += applied.adoptions.length;
  };
  await fc.assert(fc.asyncProperty(worlds, holds), { numRuns: 100 });
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(2);
});
