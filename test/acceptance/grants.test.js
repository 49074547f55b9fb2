import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { JUMBLE, TOKEN } from "../grants/make.js";
import { workspace } from "../support/bin.js";
import { put } from "../support/scratch.js";

const CREW = `bots:
  - { name: Scout, previously: Ranger, instructions: Look., needs_approval: [publish] }
  - { name: Clerk, instructions: File. }
`;
const crewed = () => workspace({ files: { "crews/a.yaml": CREW } });
const TERMS = ["--service", "github", "--scopes", "read, publish", "--ref", "env:GITHUB_TOKEN"];
const grant = (bot, ...more) => ["grants", "grant", bot, ...TERMS, ...more];
const gate = (bot, scope, ...more) => ["gate", bot, "--service", "github", "--scope", scope, ...more];

/** All that a run printed, and every file that it may have written. */
const traces = ({ root }, { stdout, stderr }) =>
  readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .reduce((text, { parentPath, name }) => text + readFileSync(join(parentPath, name), "utf8"), stdout + stderr);

it("grants, gates, measures and revokes, with a row for each decision and no call to the account", async () => {
  const space = crewed();
  const account = space.simulate({});
  const verdictOf = async (...args) => {
    const { stdout, code } = await space.run(...gate(...args), "--json");
    return [JSON.parse(stdout).verdict, code];
  };
  const granted = await space.json(...grant("scout", "--expires", "2h", "--now", "2100-01-01T00:00:00Z"));
  expect(granted.grant).toMatchObject({ bot: "Scout", expiresAt: "2100-01-01T02:00:00.000Z" });
  expect(await verdictOf("Scout", "read")).toEqual(["allowed", 0]);
  expect(await verdictOf("ranger", "publish")).toEqual(["held", 1]);
  expect(await verdictOf("Scout", "read", "--now", "2100-01-01T02:00:00Z")).toEqual(["denied", 1]);
  expect(await space.json("exposure")).toMatchObject({ declaredMean: 0.5, shared: 1, gap: 0.5, partial: false });
  expect((await space.run("grants", "list")).stdout).toMatch(/Scout +github +read, publish +env:GITHUB_TOKEN/);
  expect((await space.run("grants", "revoke", "Scout", "--service", "github")).code).toBe(0);
  expect((await space.run(...gate("Scout", "read"))).stdout).toMatch(/^denied: .*\nThe gate is advisory/);
  const { rows } = await space.json("audit", "--bot", "scout");
  expect(rows.map((row) => row.verdict ?? row.type)).toEqual([
    "grant",
    "allowed",
    "held",
    "denied",
    "revoke",
    "denied",
  ]);
  expect(account.calls()).toEqual([]);
});

it("warns of an undeclared bot and a past date, and allows nothing while a crew file is broken", async () => {
  const space = crewed();
  expect((await space.json(...grant("Scuot", "--expires", "2020-01-01"))).warnings).toEqual([
    expect.stringContaining('Did you mean "Scout"?'),
    expect.stringContaining("already expired"),
  ]);
  await space.run(...grant("Scout"));
  put(join(space.dir, "crews/a.yaml"), `${CREW}oops: [`);
  expect(await space.json(...gate("Scout", "publish"))).toMatchObject({ verdict: "held" });
  expect(await space.json("exposure")).toMatchObject({ partial: true });
});

it("never reads the variable or opens the file that a reference names", async () => {
  const space = crewed();
  const key = put(join(space.home, "named-key"), "unread");
  // Node's own ways to a variable or a file, each made to tell when it is asked for a named one.
  const watcher = `const tell = (what) => /NAMED_KEY|named-key/.test(String(what)) && console.error("resolved");
    process.env = new Proxy(process.env, { get: (env, name) => (tell(name), env[name]) });
    for (const fs of [require("node:fs"), require("node:fs/promises")])
      for (const [name, call] of Object.entries(fs))
        if (/^(open|readFile|l?stat|exists|access|createReadStream)/.test(name))
          fs[name] = (path, ...rest) => (tell(path), call(path, ...rest));
    require("node:module").syncBuiltinESMExports();`;
  space.env.NODE_OPTIONS = `--require ${put(join(space.home, "watcher.cjs"), watcher)}`;
  space.env.NAMED_KEY = "unread";
  const commands = [
    grant("Scout", "--ref", "env:NAMED_KEY"),
    grant("Clerk", "--ref", `file:${key}`),
    gate("Scout", "read"),
    gate("Clerk", "read"),
    ["grants", "list"],
  ];
  for (const args of commands) expect(await space.run(...args)).toMatchObject({ code: 0, stderr: "" });
  expect((await space.run("exposure", "-C", key)).stderr).toContain("resolved");
});

it.each([
  ["--ref", grant("Scout", "--ref", TOKEN), 1],
  ["--ref, behind a scheme", grant("Scout", "--ref", `env:${TOKEN}`, "--json"), 1],
  ["the bot's name", grant(JUMBLE), 1],
  ["--service", grant("Scout", "--service", JUMBLE), 1],
  ["--scopes", grant("Scout", "--scopes", JUMBLE), 1],
  ["--expires", grant("Scout", "--expires", JUMBLE), 1],
  ["--now", grant("Scout", "--now", JUMBLE), 1],
  ["the gate's scope", gate("Scout", JUMBLE), 1],
  ["a mistyped flag", grant("Scout", `--reff=${TOKEN}`), 2],
  ["a flag with no space after it", grant("Scout", `--ref${TOKEN}`), 2],
  ["a stray argument", grant("Scout", TOKEN), 2],
  ["the command's name", ["grants", TOKEN], 2],
])("refuses a secret in %s, and leaves no trace of it", async (_, args, code) => {
  const space = crewed();
  const result = await space.run(...args);
  expect(result.code).toBe(code);
  expect(traces(space, result)).not.toContain(JUMBLE.slice(0, 8));
});

it("says that the demo is a fixture", async () => {
  const space = workspace({ config: null });
  expect(await space.json("--demo", ...grant("foreman"))).toMatchObject({ fixture: true, warnings: [] });
  expect((await space.run("--demo", ...gate("foreman", "publish"))).stdout).toMatch(/^FIXTURE[^]*\nheld: /);
});
