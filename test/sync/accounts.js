// Small accounts and crews for the sync tests. A crew is written as JSON, which is YAML too.
export const bot = (id, name, more) => ({
  id,
  name,
  notifyOnAgentUpdates: true,
  hiddenFromSidebar: false,
  isGroup: false,
  memberIds: [],
  ...more,
});

export const group = (id, name, memberIds) => bot(id, name, { isGroup: true, memberIds });

/** The files of a workspace with one crew. A bot may be just its name. `bound` is `{ bots, groups }`, each name: id. */
export function declaring(bots, groups = [], bound) {
  return {
    "crews/shop.yaml": { bots: bots.map((each) => (typeof each === "string" ? { name: each } : each)), groups },
    ...(bound && { "data/bindings.json": { version: 1, bots: {}, groups: {}, ...bound } }),
  };
}

export const words = ({ action, kind, name }) => `${action} ${kind} ${name}`;

/** An account without its ids, so that two can be compared. */
export function shapeOf({ agents }) {
  const nameOf = (id) => agents.find((agent) => agent.id === id).name;
  return agents
    .map(({ name, description, notifyOnAgentUpdates, memberIds }) =>
      [name, description, !notifyOnAgentUpdates && "muted", memberIds.map(nameOf).toSorted().join("+")]
        .filter(Boolean)
        .join(": "),
    )
    .toSorted();
}

/** An apply with a write of every kind, beside a bot that foreman does not manage. */
export const EVERY_WRITE = {
  files: declaring(
    [
      { name: "Ada", instructions: "Count." },
      { name: "Bea", previously: "Bo" },
      { name: "Cy", instructions: "Pack.", notify: false },
    ],
    [
      { name: "Front", previously: "Desk", members: ["Ada", "Cy"] },
      { name: "Back", members: ["Ada", "Bea"] },
    ],
    { bots: { Ada: "a", Bo: "b", Old: "o" }, groups: { Desk: "d", Gone: "g" } },
  ),
  agents: [
    bot("a", "Ada", { description: "Sweep." }),
    bot("b", "Bo"),
    bot("o", "Old"),
    bot("u", "Guest", { description: "Mine." }),
    group("d", "Desk", ["a", "b"]),
    group("g", "Gone", ["a", "o"]),
  ],
  after: ["Ada: Count.", "Back: Ada+Bea", "Bea", "Cy: Pack.: muted", "Front: Ada+Cy", "Guest: Mine."],
  kept: ["a", "b", "u", "d"],
};

export const LONGEST = 131_057;
const LIST = `- "one"\n- $(two) 🦉\n`.padEnd(LONGEST - 2, "x");

/** Text that a command line could take for something else, and the longest that fits in one. */
export const AWKWARD = {
  files: declaring([
    { name: "--json", instructions: LIST, title: "--gateway" },
    { name: "-Zoë", previously: "Zoe", instructions: "", title: "" },
  ]),
  agents: [bot("z", "Zoe", { description: "Old.", title: "Clerk" })],
  after: [`--json: ${LIST}`, "-Zoë"],
};
