import { existsSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { AGENTS, filesFor } from "../../server/shortcuts/agents.ts";
import { place } from "../../server/shortcuts/place.ts";
import { stamp } from "../../server/shortcuts/stamp.ts";
import { workspace } from "../support/bin.js";
import { put, scratch } from "../support/scratch.js";

const commandsIn = (files) => files.flatMap(({ text }) => text.match(/^foreman .*/gm) ?? []);
const headOf = (text) => parse(text.split("---\n")[1]);

describe.each(Object.keys(AGENTS))("the files for %s", (agent) => {
  const files = filesFor(agent);

  it("have front matter that describes them", () => {
    const heads = files.filter(({ path }) => path.endsWith(".md")).map(({ path, text }) => [path, headOf(text)]);
    expect(heads).toHaveLength(6);
    for (const [path, { name, description }] of heads) {
      expect(description).toMatch(/\w/);
      expect(name).toBe(path.endsWith("/SKILL.md") ? path.split("/")[0] : undefined);
    }
  });

  it("approve nothing, and put no typed text in a command", () => {
    for (const { text } of files) expect(text).not.toMatch(/--approve|--trust|!`|```!|allowed-tools/);
    expect(commandsIn(files)).toEqual(commandsIn(filesFor("claude")));
    expect(commandsIn(files).join()).not.toContain("$");
  });
});

it("leaves what sends a message to a person", () => {
  const names = (files) => files.map(({ path }) => path.split("/")[0]);
  const senders = ["foreman-dispatch", "foreman-verify"];
  expect(names(filesFor("claude").filter(({ text }) => headOf(text)["disable-model-invocation"]))).toEqual(senders);
  const policies = filesFor("codex").filter(({ path }) => path.endsWith("agents/openai.yaml"));
  expect(names(policies)).toEqual(senders);
  for (const { text } of policies) expect(parse(text)).toEqual({ policy: { allow_implicit_invocation: false } });
});

it("names only commands that run, and a task that looks like an option stays a task", async () => {
  const space = workspace({ config: null });
  await space.json("--demo", "sync", "apply", "--approve");
  await space.json("--demo", "spec", "add", "The log is read", "--steps", "a summary");
  const { run } = await space.json("--demo", "dispatch", "foreman", "Summarise the log", "--no-spec");
  const typed = { BOT: "foreman", TASK: "--help", ID: "1", RUN: run };
  const commands = commandsIn(filesFor("claude", { demo: true }));
  expect(commands).toHaveLength(9);
  for (const command of commands) {
    const [, ...words] = command.split(" ").map((word) => typed[word] ?? word);
    const ended = await space.run(...words);
    expect(ended, command).toMatchObject({ code: 0, stderr: "", stdout: expect.stringMatching(/fixture/i) });
  }
  const { runs } = await space.json("--demo", "run", "list");
  expect(runs.filter(({ task }) => task === "--help")).toHaveLength(2);
});

describe("placing a file", () => {
  const file = { path: "a.md", text: stamp("a.md", "New\n") };
  const older = stamp("a.md", "Old\n");

  it.each([
    ["unchanged", file.text, false],
    ["unchanged", `\uFEFF${file.text.replaceAll("\n", "\r\n")}`, false],
    ["updated", older, true],
    ["updated", older.replaceAll("\n", "\r\n"), true],
    ["edited", older.replace("Old", "Mine"), false],
    ["edited", `${file.text}Mine\n`, false],
    ["edited", `${file.text.trimEnd()} Mine\n`, false],
    ["foreign", "Mine\n", false],
    ["foreign", "", false],
  ])("is %s over %j", (status, before, isReplaced) => {
    const dir = scratch({ "a.md": before });
    expect(place(dir, [file])).toEqual([{ path: "a.md", status }]);
    expect(readFileSync(join(dir, "a.md"), "utf8")).toBe(isReplaced ? file.text : before);
  });

  it("writes through no link, and over no folder", () => {
    const dir = scratch();
    symlinkSync("elsewhere", join(dir, "a.md"));
    mkdirSync(join(dir, "b.md"));
    expect(place(dir, [file, { ...file, path: "b.md" }]).map(({ status }) => status)).toEqual(["foreign", "foreign"]);
    expect(existsSync(join(dir, "elsewhere"))).toBe(false);
  });
});

describe("the commands", () => {
  it.each([
    ["claude", [], {}, "workspace/.claude/skills/foreman-report/SKILL.md"],
    ["codex", [], {}, "workspace/.agents/skills/foreman-report/SKILL.md"],
    ["opencode", [], {}, "workspace/.opencode/commands/foreman-report.md"],
    ["claude", ["--user"], {}, "home/.claude/skills/foreman-report/SKILL.md"],
    ["claude", ["--user"], { CLAUDE_CONFIG_DIR: "c" }, "c/skills/foreman-report/SKILL.md"],
    ["codex", ["--user"], {}, "home/.agents/skills/foreman-report/SKILL.md"],
    ["opencode", ["--user"], {}, "home/.config/opencode/commands/foreman-report.md"],
    ["opencode", ["--user"], { XDG_CONFIG_HOME: "x" }, "x/opencode/commands/foreman-report.md"],
    ["opencode", ["--user"], { XDG_CONFIG_HOME: "x", OPENCODE_CONFIG_DIR: "o" }, "o/commands/foreman-report.md"],
  ])("install for %s %j with %j", async (agent, flags, variables, path) => {
    const space = workspace();
    for (const [name, folder] of Object.entries(variables)) space.env[name] = join(space.root, folder);
    expect((await space.run("commands", "install", "--agent", agent, ...flags)).code).toBe(0);
    expect(readFileSync(join(space.root, path), "utf8")).toBe(filesFor(agent)[0].text);
  });

  it("generate prints or writes the same files, and exits 1 when it keeps an edited one", async () => {
    const space = workspace();
    const generate = ["commands", "generate", "--agent", "opencode"];
    expect((await space.json(...generate)).files).toEqual(filesFor("opencode"));
    expect((await space.run(...generate, "--out", "out")).code).toBe(0);
    expect(await space.run(...generate, "--out", "out")).toMatchObject({
      code: 0,
      stdout: expect.not.stringContaining("created"),
    });
    put(join(space.dir, "out/foreman-plan.md"), "Mine");
    expect(await space.run(...generate, "--out", "out")).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/foreign +foreman-plan.md/),
    });
  });

  it.each([
    [["commands", "install"], "--agent"],
    [["commands", "install", "--agent", "vim"], "opencode"],
    [["--demo", "commands", "install", "--agent", "codex", "--user"], "Leave out"],
  ])("refuse %j", async (args, said) => {
    expect(await workspace().run(...args)).toMatchObject({ code: 2, stderr: expect.stringContaining(said) });
  });
});
