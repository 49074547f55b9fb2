import { chmodSync, existsSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { workspace } from "../support/bin.js";
import { put } from "../support/scratch.js";

const CREW = `name: crew
bots:
  - { name: hosted, instructions: Work. }
  - { name: builder, agent: codex }
  - { name: reviewer, agent: claude }
  - { name: other, agent: acme, command: [acme-agent, --acp] }
`;

const agentsIn = ({ checks }) => checks.filter(({ name }) => name === "agents");

it("says which agents are there and what to run for the rest, and starts none", async () => {
  const space = workspace({ files: { "crews/crew.yaml": CREW } });
  const program = put(join(space.root, "bin", "codex-acp"), `#!/bin/sh\n: > ${space.root}/started\n`);
  chmodSync(program, 0o755);
  space.env.PATH = join(space.root, "bin");
  expect(agentsIn(await space.json("doctor"))).toMatchObject([
    {
      status: "ok",
      detail: expect.stringContaining(`"builder" is ready: codex is ${program}. Its login is not checked`),
    },
    { status: "warn", fix: expect.stringMatching(/npm install -g .*claude-agent-acp.*Node 22.*claude auth login/) },
    { status: "warn", detail: expect.stringContaining("acme-agent"), fix: expect.stringContaining("`command`") },
  ]);
  expect(existsSync(join(space.root, "started"))).toBe(false);
  expect(agentsIn(await space.json("doctor", "--declared"))).toEqual([]);
});

it("says that a scripted agent stands in under --demo", async () => {
  const result = await workspace().json("--demo", "doctor");
  expect(result.ok).toBe(true);
  expect(agentsIn(result)).toContainEqual({
    name: "agents",
    status: "ok",
    detail: '"builder" is played by a scripted agent under --demo, in place of codex',
  });
});
