// What Windows and macOS do differently, as far as it can be shown on any system.
import { chmodSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { describe, expect, it } from "vitest";
import { fileNameOf, isFitForWindows } from "../../server/files/names.ts";
import { findProgram } from "../../server/files/program.ts";
import { behindShim } from "../../server/files/shim.ts";
import { threadFile } from "../../server/sources/capture.ts";
import { launchOf } from "../../server/workers/agents.ts";
import { SIMULATED_GBOT, workspace } from "../support/bin.js";
import { put, scratch } from "../support/scratch.js";

const crlf = (text) => text.replaceAll("\n", "\r\n");

/** The lines of npm's shims that tell what they start. */
const npmShim = (last, program = "node") => crlf(`@ECHO off\nSET dp0=%~dp0\n  SET "_prog=${program}"\n${last}\n`);
const throughNode = (flags) =>
  `endLocal & goto #_undefined_# 2>NUL || title %COMSPEC% & "%_prog%" ${flags} "%dp0%\\node_modules\\a b\\cli.js" %*`;

function installed(shim, script = "") {
  const dir = scratch({ "tool.CMD": shim, "node_modules/a b/cli.js": script, "node_modules/tool.exe": "" });
  chmodSync(join(dir, "tool.CMD"), 0o755);
  return { dir, shim: join(dir, "tool.CMD"), script: join(dir, "node_modules", "a b", "cli.js") };
}

describe("an npm shim", () => {
  it.each(["", "--no-warnings"])("gives way to Node and its script, with the flags %j", (flags) => {
    const { dir, shim, script } = installed(npmShim(throughNode(flags)));
    chmodSync(put(join(dir, "node.exe"), ""), 0o755);
    expect(behindShim(shim)).toEqual({ file: join(dir, "node.exe"), args: [flags, script].filter(Boolean) });
  });

  it("gives way to a native program", () => {
    const { dir, shim } = installed(npmShim('"%dp0%\\node_modules\\tool.exe"   %*'));
    expect(behindShim(shim)).toEqual({ file: join(dir, "node_modules", "tool.exe"), args: [] });
  });

  it.each([
    ["is a person's own", crlf('set TOKEN=1\n"%dp0%\\node_modules\\tool.exe" %*\n')],
    ["starts another interpreter", npmShim(throughNode(""), "bun")],
    ["names what is gone", npmShim('"%dp0%\\gone.exe" %*')],
  ])("stays if it %s", (_, text) => {
    const { shim } = installed(text);
    expect(behindShim(shim)).toEqual({ file: shim, args: [] });
  });

  it("is passed by for an agent, whose arguments follow the script", () => {
    const { shim, script } = installed(npmShim(throughNode("")));
    expect(launchOf({ agent: "own", command: [shim, "acp"] }).args).toEqual([script, "acp"]);
  });

  it("is passed by for gbot", async () => {
    const site = workspace();
    site.simulate({ agents: [{ id: "b1", name: "Scout" }] });
    const { shim } = installed(npmShim(throughNode("")), `import(${JSON.stringify(SIMULATED_GBOT)});`);
    site.env.FOREMAN_GBOT = shim;
    expect((await site.json("report")).cards.map(({ name }) => name)).toEqual(["Scout"]);
  });
});

it("finds a program in a folder that PATH has in quotes", () => {
  const { shim } = installed("");
  expect(findProgram("tool.CMD", { PATH: `"${dirname(shim)}"` })).toBe(shim);
});

describe("file names", () => {
  it.each(["con", "NUL", "aux.md", "com1.tar.gz", "a:b", "why?", "end.", "end "])("%j is unfit for Windows", (name) => {
    expect(isFitForWindows(name)).toBe(false);
    expect(isFitForWindows(`${fileNameOf(name)}.json`)).toBe(true);
    expect(isFitForWindows(basename(threadFile("capture", name)))).toBe(true);
  });

  it.each(["console", "com10", "null.md", "a.con"])("%j is fit", (name) => {
    expect(isFitForWindows(name)).toBe(true);
  });
});

describe("a pack", () => {
  const crew = (file) => `bots:\n  - name: Scout\n    instructions_file: "${file}"\n`;

  it.each(["aux.md", "notes:old.md"])("cannot deploy %s", async (file) => {
    const source = scratch({ "night.yaml": crew(file), [file]: "Watch." });
    const { code, stderr } = await workspace().run("pack", "add", source, "--name", "night");
    expect([code, stderr]).toEqual([1, expect.stringContaining(`"crews/${file}" has a name that Windows does not`)]);
  });

  it("is not taken for edited once git has checked it out with CRLF", async () => {
    const site = workspace();
    await site.json("pack", "add", scratch({ "night.yaml": crew("a.md"), "a.md": "Watch.\n" }), "--name", "night");
    await site.json("pack", "deploy", "night", "--trust");
    for (const path of ["night.yaml", "a.md"].map((name) => join(site.dir, "crews", name)))
      writeFileSync(path, crlf(readFileSync(path, "utf8")));
    expect((await site.json("pack", "deploy", "night", "--trust")).written).toEqual([]);
  });
});

it("applies a plan that was made from a checkout with other line ends", async () => {
  const crew = "bots:\n  - name: Scout\n    instructions: Watch.\n";
  const site = workspace({ files: { "crews/night.yaml": crew } });
  site.simulate({});
  await site.json("sync", "plan", "--out", "plan.json");
  put(join(site.dir, "crews", "night.yaml"), crlf(crew));
  expect(await site.run("sync", "apply", "plan.json", "--approve")).toMatchObject({ code: 0 });
});

it("takes a capture into a folder that Finder has looked at", async () => {
  const site = workspace({ files: { "night/.DS_Store": "" } });
  await site.json("--demo", "capture", "night");
  expect(readdirSync(join(site.dir, "night"))).toContain("bots.json");
});
