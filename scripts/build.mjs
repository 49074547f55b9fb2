// Bundles the bin, the simulated gbot, the scripted agent and the page into dist/, with their licence notices and the JSON Schemas.
import { existsSync, mkdirSync, readFileSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { importSource } from "./support/import-source.mjs";

const root = fileURLToPath(new URL("..", import.meta.url));
const dist = join(root, "dist");
const { dependencies } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));

const shared = {
  absWorkingDir: root,
  outdir: dist,
  bundle: true,
  minify: true,
  metafile: true,
  write: false,
  legalComments: "none",
};
const forNode = {
  ...shared,
  platform: "node",
  target: "node20",
  format: "esm",
  mainFields: ["module", "main"],
  external: Object.keys(dependencies),
  // Bundled CommonJS libraries call `require` for Node's own modules.
  banner: {
    js: '#!/usr/bin/env node\nimport{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);',
  },
};

const results = await Promise.all([
  build({ ...forNode, entryPoints: { foreman: "server/cli.ts" }, splitting: true }),
  build({
    ...forNode,
    entryPoints: { "simulated-gbot": "fixtures/account/gbot.ts", "scripted-agent": "fixtures/agent/main.ts" },
  }),
  build({ ...shared, entryPoints: { page: "web/main.ts" }, target: "es2022", format: "iife" }),
]);

function notices() {
  const inputs = results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
  const texts = [...folders]
    .toSorted((a, b) => a.localeCompare(b))
    .map((folder) => {
      const { name, version, license } = JSON.parse(readFileSync(join(root, folder, "package.json"), "utf8"));
      const files = readdirSync(join(root, folder)).filter((file) => /^(?:licen[cs]e|notice)/i.test(file));
      return [
        `${name} ${version} (${license})`,
        ...files.map((file) => readFileSync(join(root, folder, file), "utf8").trim()),
      ].join("\n\n");
    });
  return `${texts.join(`\n\n${"-".repeat(80)}\n\n`)}\n`;
}

const files = new Map(
  results.flatMap(({ outputFiles }) => outputFiles.map(({ path, text }) => [basename(path), text])),
);
files.set("THIRD-PARTY-NOTICES.txt", notices());
const { schemaFiles } = await importSource("server/schemas/index.ts");
for (const [name, text] of schemaFiles()) files.set(name, text);

// File by file, and only what changed, so that a foreman that is running keeps working.
mkdirSync(dist, { recursive: true });
for (const [name, text] of files) {
  const path = join(dist, name);
  if (existsSync(path) && readFileSync(path, "utf8") === text) continue;
  const draft = `${path}.tmp`;
  writeFileSync(draft, text, { mode: ["foreman.js", "simulated-gbot.js"].includes(name) ? 0o755 : 0o644 });
  renameSync(draft, path);
}
for (const name of readdirSync(dist)) if (!files.has(name)) rmSync(join(dist, name), { recursive: true, force: true });
