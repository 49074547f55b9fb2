// The bundles that server/launch.ts starts. Each is one script, in which a module is set up only when it is reached.
import { createHash } from "node:crypto";
import { basename } from "node:path";
import { build } from "esbuild";

/** The commands that have a small bundle: to start quickly, or to stay small. The first is no command at all, as for --help. */
const QUICK = ["", "gate", "spec", "report", "board"];

/** Leaves out the code of every command but those whose files begin with `command`. */
const only = (command) => ({
  name: "only",
  setup: (hooks) =>
    hooks.onResolve({ filter: /^\.\.\/commands\// }, ({ path, kind }) =>
      kind === "dynamic-import" && !(command && basename(path).startsWith(command)) ? { external: true } : undefined,
    ),
});

/** Spares two libraries work that takes longer than a short command's own. */
const shortcuts = {
  name: "shortcuts",
  setup(hooks) {
    // Searching for the lock's binary takes half a Node start. Its version is pinned, so the place is known.
    hooks.onLoad({ filter: /fs-native-extensions[\\/]binding\.js$/ }, () => ({
      contents:
        "module.exports = __load(`fs-native-extensions/prebuilds/${process.platform}-${process.arch}/fs-native-extensions.node`)",
    }));
    // commander wants it for subcommands that are programs, and foreman has none.
    hooks.onResolve({ filter: /^node:child_process$/ }, ({ importer }) =>
      /[\\/]commander[\\/]/.test(importer) ? { path: "child_process", namespace: "unused" } : undefined,
    );
    hooks.onLoad({ filter: /./, namespace: "unused" }, () => ({ contents: "" }));
  },
};

async function bundleOf(options, label, ...plugins) {
  const { metafile, outputFiles } = await build({
    ...options,
    entryPoints: ["server/cli.ts"],
    plugins: [shortcuts, ...plugins],
    supported: { "dynamic-import": false },
    define: { "import.meta.url": "__url", __load: "require" },
    banner: {
      js: '(function(require,__filename){"use strict";const __url=require("node:url").pathToFileURL(__filename).href;',
    },
    footer: { js: "})" },
  });
  const [{ text }] = outputFiles;
  return { metafile, text, name: `${label}-${createHash("sha256").update(text).digest("hex").slice(0, 12)}` };
}

/** `names` is what the launcher is told. */
export async function buildBundles(options) {
  const bundles = await Promise.all([
    bundleOf(options, "whole"),
    ...QUICK.map((command) => bundleOf(options, command || "help", only(command))),
  ]);
  const [whole, ...quick] = bundles.map(({ name }) => name);
  return { bundles, names: { whole, quick: QUICK.map((command, index) => [command, quick[index]]) } };
}
