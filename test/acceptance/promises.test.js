import { spawnSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { describe, expect, it } from "vitest";
import { demoAccount } from "../../fixtures/demo/account.ts";
import { ROOT, workspace } from "../support/bin.js";
import { scratch } from "../support/scratch.js";

/** Every file of ours that `entry` can reach, lazily or not, with what it imports. */
async function importsOf(entry) {
  const options = { absWorkingDir: ROOT, bundle: true, write: false, metafile: true, platform: "node", format: "esm" };
  const { metafile } = await build({ ...options, entryPoints: [entry], packages: "external" });
  return Object.entries(metafile.inputs).map(([file, { imports }]) => ({
    file,
    imports: imports.map(({ path }) => path),
  }));
}

const importers = (graph, pattern) =>
  graph.filter(({ imports }) => imports.some((path) => pattern.test(path))).map(({ file }) => file);

describe("the board only reads", () => {
  it.each(["board", "report", "watch", "capture", "doctor"])(
    "%s reaches gbot through the reader alone",
    async (command) => {
      const graph = await importsOf(`server/commands/${command}.ts`);
      expect(importers(graph, /^server\/account\/gbot\.ts$/)).toEqual(["server/account/read.ts"]);
      expect(importers(graph, /^execa$|child_process/)).toEqual(["server/account/gbot.ts"]);
    },
  );

  it("the MCP server reaches gbot through the reader alone, and no other program but git's reader", async () => {
    const graph = await importsOf("server/commands/mcp.ts");
    expect(importers(graph, /^server\/account\/gbot\.ts$/)).toEqual(["server/account/read.ts"]);
    expect(importers(graph, /^execa$|child_process/).toSorted()).toEqual([
      "server/account/gbot.ts",
      "server/workspace/git.ts",
    ]);
    expect(importers(graph, /^grammy$|^server\/(account\/write|runs\/(deliver|settle))\.ts$/)).toEqual([]);
  });

  it("imports nothing that sends an alert, which watch does", async () => {
    const sending = async (command) => {
      const graph = await importsOf(`server/commands/${command}.ts`);
      const fetching = graph.filter(({ file }) => /(?<![.\w])fetch\(/.test(readFileSync(join(ROOT, file), "utf8")));
      return [...importers(graph, /^grammy/), ...fetching.map(({ file }) => file)];
    };
    expect(await sending("board")).toEqual([]);
    expect(await sending("mcp")).toEqual([]);
    expect(await sending("watch")).toEqual(["server/alerts/telegram.ts", "server/alerts/post.ts"]);
  });

  it("runs no gbot command but the three that read, and leaves the account as it was", async () => {
    const space = workspace();
    const { file, calls } = space.simulate(demoAccount(Date.now()));
    const before = readFileSync(file, "utf8");
    const { url } = await space.board();
    expect((await (await fetch(`${url}/api/board`)).json()).cards).toHaveLength(13);
    const commands = calls().map(({ argv }) => argv.join(" ").replace(/ --json.*/, ""));
    expect(new Set(commands)).toEqual(new Set(["--help", "bots list", "groups list", "thread"]));
    expect(readFileSync(file, "utf8")).toBe(before);
  });

  it("runs no program that a workspace names or holds", async () => {
    const space = workspace({ config: { sources: ["gbot:./gbot"] } });
    const { code, stderr } = await space.run("report");
    expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringContaining("FOREMAN_GBOT") });

    const holding = workspace();
    cpSync(join(ROOT, "dist", "simulated-gbot.js"), join(holding.dir, "gbot"));
    holding.env.PATH = `.::${holding.env.PATH}`;
    expect((await holding.run("report")).stderr).toContain("found no source");
  });
});

describe("the linter holds the one write path", () => {
  it.each([
    ["server/board/a.ts", 'import "../account/write.ts";'],
    ["server/board/a.ts", 'await import("../account/write.ts");'],
    ["server/commands/a.ts", 'import "../account/gbot.ts";'],
    ["server/account/a.ts", 'import "./gbot.ts";'],
    ["server/account/read.ts", 'import "./write.ts";'],
    ["server/sources/a.ts", 'import "node:child_process";'],
    ["server/runs/a.ts", 'import "../account/write.ts";'],
    ["server/indicators/a.ts", 'import "node:fs";'],
  ])("refuses in %s: %s", (file, code) => {
    const dir = scratch({ [file]: code, ".oxlintrc.json": readFileSync(join(ROOT, ".oxlintrc.json")) });
    const lint = spawnSync(process.execPath, [join(ROOT, "node_modules/oxlint/bin/oxlint")], {
      cwd: dir,
      encoding: "utf8",
    });
    expect(lint.stdout).toContain("no-restricted-imports");
    expect(lint.status).toBe(1);
  });
});

describe("what a shift never says", () => {
  it("calls no bot healthy, gives no tokens or cost, and never shows or keeps the login", async () => {
    const space = workspace();
    space.simulate(demoAccount(Date.now()));
    space.env.GROK_BOT_GATEWAY_TOKEN = "a-login-that-is-gbots-own";
    const shift = await space.json("report");
    const keys = new Set();
    const text = JSON.stringify(shift, (key, value) => keys.add(key) && value);
    expect([...keys].filter((key) => /token|cost|spend|price|health/i.test(key))).toEqual([]);
    expect(text).not.toMatch(/healthy|gbots-own/i);
    expect(spawnSync("grep", ["-r", "gbots-own", space.dir, space.home]).status).toBe(1);
  });
});

it("the manual's table of indicators is the code's", () => {
  const { status, stderr } = spawnSync(process.execPath, [join(ROOT, "scripts/docs.mjs"), "--check"], {
    encoding: "utf8",
  });
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
});
