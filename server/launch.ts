// The bin. It starts a bundle from the code cache that the build made for it, so that little is compiled at a start.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";

/**
 * Set by the build: a small bundle for each command that has to be quick, and a whole one for the rest. A name holds a
 * hash of its bundle, since V8 itself checks only the length of a source.
 */
declare const BUNDLES: { quick: [command: string, name: string][]; whole: string };

const TAKES_VALUE = new Set(["-C", "--source", "--now"]);

function commandIn([word = "", ...rest]: string[]): string {
  return word.startsWith("-") ? commandIn(TAKES_VALUE.has(word) ? rest.slice(1) : rest) : word;
}

const name = new Map(BUNDLES.quick).get(commandIn(process.argv.slice(2))) ?? BUNDLES.whole;
const filename = join(__dirname, `${name}.js`);

/** Another Node finds no cache of its own, and compiles the source as usual. */
export const cacheFile = join(__dirname, `${name}-${process.version}-${process.platform}-${process.arch}.cache`);

export const script = new Script(readFileSync(filename, "utf8"), {
  filename,
  cachedData: existsSync(cacheFile) ? readFileSync(cacheFile) : undefined,
});

(script.runInThisContext() as (load: NodeJS.Require, file: string) => void)(require, __filename);
