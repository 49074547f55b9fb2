// A local crew with one workflow, named ship.
import { expect } from "vitest";
import { localCrew, writes } from "./local.js";

export const PLAN = {
  name: "plan",
  bot: "builder",
  prompt: "Plan this: {{request}}",
  artifact: "plan.md",
  approval: true,
};
export const BUILD = { name: "build", bot: "builder", prompt: "Carry out plan.md.", review: "reviewer" };
export const TURNS = [
  { when: "Carry out", steps: [writes("built.txt")] },
  { when: "Plan this", steps: [writes("plan.md", "the plan\n")] },
];
export const SCOUT = { botsReply: true, agents: [{ id: "b1", name: "Scout", isGroup: false }], threads: { b1: [] } };
export const refusal = (words) => ({ code: 1, stderr: expect.stringContaining(words) });

export function crewWith(phases, { turns = TURNS, ...setup } = {}) {
  const crew = localCrew({
    builder: { turns },
    ...setup,
    files: { "crews/workflows/ship.yaml": JSON.stringify({ phases }), ...setup.files },
  });
  return {
    ...crew,
    flow: (...args) => crew.json("workflow", ...args),
    go: (...flags) => crew.json("workflow", "start", "ship", "a greeting", ...flags),
  };
}
