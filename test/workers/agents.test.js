import { chmodSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { knownAgent, launchOf } from "../../server/workers/agents.ts";
import { vendorsOf } from "../../server/model/vendors.ts";
import { scratch } from "../support/scratch.js";

function pathWith(...programs) {
  const PATH = scratch(Object.fromEntries(programs.map((name) => [name, "#!/bin/sh\n"])));
  for (const name of programs) chmodSync(join(PATH, name), 0o755);
  return { PATH };
}

describe("launchOf", () => {
  it.each([
    ["codex", "codex-acp", []],
    ["opencode", "opencode", ["acp"]],
    ["claude", "claude-agent-acp", []],
    ["grok", "grok", ["agent", "--no-leader", "stdio"]],
  ])("starts %s", (agent, program, args) => {
    const env = pathWith(program);
    expect(launchOf({ agent, model: "m" }, env)).toMatchObject({
      agent,
      file: join(env.PATH, program),
      args,
      model: "m",
    });
  });

  it("takes a member's command, under the agent's name", () => {
    const env = pathWith("wrapper", "opencode");
    const launch = launchOf({ agent: "opencode", command: ["wrapper", "-x"] }, env);
    expect(launch).toMatchObject({ agent: "opencode", file: join(env.PATH, "wrapper"), args: ["-x"] });
  });

  it.each([
    [{ agent: "codex" }, /no program codex-acp/, /npm install -g @agentclientprotocol\/codex-acp.*codex login/],
    [{ agent: "opencode", command: ["gone"] }, /no program gone/, /correct the member's `command`/],
    [{ agent: "constructor" }, /does not know/, /codex, opencode, claude, grok/],
  ])("lets no other agent stand in for %j", (setup, message, fix) => {
    expect(() => launchOf(setup, pathWith("opencode", "codex"))).toThrow(
      expect.objectContaining({ message: expect.stringMatching(message), fix: expect.stringMatching(fix) }),
    );
  });
});

it.each([
  ["codex", undefined, ["openai"]],
  ["codex", "gpt-5", ["openai"]],
  ["claude", "opus", ["anthropic"]],
  ["grok", undefined, ["xai"]],
  ["opencode", undefined, ["opencode"]],
  ["opencode", "openai/gpt-5", ["opencode", "openai"]],
  ["opencode", "azure/o3-mini", ["opencode", "openai"]],
  ["opencode", "amazon-bedrock/us.anthropic.claude-sonnet-4", ["opencode", "anthropic"]],
  ["opencode", "openrouter/x-ai/grok-4", ["opencode", "xai"]],
  ["opencode", "ollama/Qwen3_Coder", ["opencode", "alibaba"]],
  ["opencode", "llama.cpp/octopus", ["opencode"]],
  ["Acme", "google/gemini-3-pro", ["acme", "google"]],
])("%s with the model %s is the work of %j", (agent, model, vendors) => {
  expect(vendorsOf({ agent, model })).toEqual(vendors);
});

describe("an agent's settings", () => {
  const work = { tree: "/tree", model: "chosen" };

  it("keep what the user set for Codex, but not trust in the tree", () => {
    const own = { model_provider: "own", model: "other", projects: { "/tree": { trust_level: "trusted" } } };
    expect(JSON.parse(knownAgent("codex").envFor({ CODEX_CONFIG: JSON.stringify(own) }, work).CODEX_CONFIG)).toEqual({
      model_provider: "own",
      model: "chosen",
      projects: { "/tree": { trust_level: "untrusted" } },
    });
  });

  it("keep what the user set for OpenCode, and give each run a password of its own", () => {
    const envOf = () =>
      knownAgent("opencode").envFor({ OPENCODE_CONFIG_CONTENT: '{ /* mine */ "model": "a/b", }' }, work);
    expect(JSON.parse(envOf().OPENCODE_CONFIG_CONTENT)).toMatchObject({ model: "a/b", formatter: false });
    expect(envOf().OPENCODE_SERVER_PASSWORD).not.toBe(envOf().OPENCODE_SERVER_PASSWORD);
  });
});
