import { spawnSync } from "node:child_process";
import { cpSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { BIN, ROOT, workspace } from "../support/bin.js";
import { put, scratch } from "../support/scratch.js";

it.each(["--help", "gate", "spec", "report", "audit"])("V8 takes the code cache that the build made for %s", (word) => {
  const probe = put(
    join(scratch(), "probe.cjs"),
    `const { script } = require(${JSON.stringify(BIN)}); process.on("exit", () => console.error(script.cachedDataRejected));`,
  );
  expect(spawnSync(process.execPath, [probe, word, "--help"], { encoding: "utf8", env: {} }).stderr).toBe("false\n");
});

it("finds the command behind the shared flags, whatever their values", async () => {
  const space = workspace({ files: { "gate/crews/README.md": "" } });
  expect(await space.json("-C", "gate", "--now=2027-01-01T00:00:00Z", "spec", "next")).toMatchObject({ id: null });
});

it("gives the same with no code cache, as on another Node", () => {
  const { env, dir } = workspace();
  cpSync(join(ROOT, "dist"), join(dir, "dist"), { recursive: true, filter: (path) => !path.endsWith(".cache") });
  symlinkSync(join(ROOT, "node_modules"), join(dir, "node_modules"));
  const report = (bin) =>
    spawnSync(process.execPath, [bin, "--demo", "--now", "2027-01-01T07:00:00Z", "report", "--markdown"], {
      env,
      encoding: "utf8",
    }).stdout;
  expect(report(BIN)).toContain("waiting on you");
  expect(report(join(dir, "dist", "foreman.js"))).toBe(report(BIN));
});
