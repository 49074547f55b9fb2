import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build } from "esbuild";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** The source loads a few libraries late, by `require`. */
export const REQUIRE = {
  js: 'import { createRequire as __require_of } from "node:module"; const require = __require_of(import.meta.url);',
};

/** Imports one of the project's TypeScript files, which Node 20 cannot do by itself. */
export async function importSource(path) {
  const folder = join(ROOT, "node_modules", ".cache", "foreman");
  const outfile = join(folder, `${path.replaceAll(/\W/g, "-")}.mjs`);
  mkdirSync(folder, { recursive: true });
  await build({
    absWorkingDir: ROOT,
    entryPoints: [path],
    outfile,
    bundle: true,
    format: "esm",
    platform: "node",
    packages: "external",
    banner: REQUIRE,
  });
  return import(pathToFileURL(outfile).href);
}
