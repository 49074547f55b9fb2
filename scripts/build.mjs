// Bundles the bin, the simulated gbot, the scripted agent and the page into dist/, with their licence notices and the JSON Schemas.
import { existsSync, mkdirSync, readFileSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { buildBundles } from "./support/bundles.mjs";
import { makeCodeCaches } from "./support/code-cache.mjs";
import { importSource } from "./support/import-source.mjs";

const root = fileURLToPath(new URL("..", import.meta.url));
const dist = join(root, "dist");

const shared = {
  absWorkingDir: root,
  outdir: dist,
  bundle: true,
  minify: true,
  metafile: true,
  write: false,
  legalComments: "none",
};
// CommonJS, since Node takes a third of its own start again to set up for a first ES module.
const forNode = {
  ...shared,
  platform: "node",
  target: "node20",
  format: "cjs",
  mainFields: ["module", "main"],
  external: ["playwright-core"],
  banner: { js: "#!/usr/bin/env node" },
};

const { bundles, names } = await buildBundles(forNode);
const others = await Promise.all([
  build({ ...forNode, entryPoints: { foreman: "server/launch.ts" }, define: { BUNDLES: JSON.stringify(names) } }),
  build({
    ...forNode,
    entryPoints: { "simulated-gbot": "fixtures/account/gbot.ts", "scripted-agent": "fixtures/agent/main.ts" },
  }),
  build({ ...shared, entryPoints: { page: "web/main.ts" }, target: "es2022", format: "iife" }),
]);

function notices() {
  const inputs = [...bundles, ...others].flatMap(({ metafile }) => Object.keys(metafile.inputs));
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

const files = new Map([
  ["package.json", '{ "type": "commonjs" }\n'],
  ...bundles.map(({ name, text }) => [`${name}.js`, text]),
  ...others.flatMap(({ outputFiles }) => outputFiles.map(({ path, text }) => [basename(path), text])),
]);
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
const isCurrent = (file) => files.has(file) || bundles.some(({ name }) => file.startsWith(name));
for (const file of readdirSync(dist)) if (!isCurrent(file)) rmSync(join(dist, file), { recursive: true, force: true });

const hasCache = ({ name }) =>
  existsSync(join(dist, `${name}-${process.version}-${process.platform}-${process.arch}.cache`));
if (!bundles.every(hasCache)) makeCodeCaches(join(dist, "foreman.js"));
