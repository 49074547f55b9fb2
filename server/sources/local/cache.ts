// What has been made of the logs, kept under data/ so that the next process goes on from there. It is only a cache:
// one that is missing, damaged, of another build or unwritable costs a fresh reading, and nothing else.
import { existsSync, readFileSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { version } from "../../../package.json";
import { sha256 } from "../../files/names.ts";
import { OWNER_ONLY, makePrivateDir, prepareDataDir } from "../../files/private.ts";
import { DAY } from "../../model/time.ts";

const VERSION = 1;
const KEEP = 32 * DAY;

function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** Two builds of one version may read, mask and judge differently. The bin beside this code names all of it by hash. */
const BUILD = [
  version,
  process.version,
  attempt(() => crc32(readFileSync(new URL("foreman.js", import.meta.url)))),
].join();

/** The first of a file's two lines. The second is taken on trust, so any damage to it must show here. */
const headerOf = (body: Buffer): string =>
  `${JSON.stringify({ version: VERSION, build: BUILD, checksum: crc32(body) })}\n`;

/** A folder of values, each in a file of its own. */
export class Cache<T> {
  readonly #dataDir: string;
  readonly #dir: string;
  #prepared = false;

  constructor(dataDir: string, key: string) {
    this.#dataDir = dataDir;
    this.#dir = join(dataDir, "sources", key);
  }

  #fileOf(name: string): string {
    return join(this.#dir, `${sha256(name).slice(0, 24)}.json`);
  }

  load(name: string): T | undefined {
    return attempt(() => {
      const file = this.#fileOf(name);
      if (!existsSync(file)) return undefined;
      const bytes = readFileSync(file);
      const body = bytes.subarray(bytes.indexOf("\n") + 1);
      const header = bytes.toString("utf8", 0, bytes.length - body.length);
      return header === headerOf(body) ? (JSON.parse(body.toString()) as T) : undefined;
    });
  }

  save(name: string, value: T): void {
    attempt(() => {
      if (!this.#prepared) this.#prepare();
      const file = this.#fileOf(name);
      const draft = `${file}.${process.pid}`;
      const body = Buffer.from(`${JSON.stringify(value)}\n`);
      writeFileSync(draft, Buffer.concat([Buffer.from(headerOf(body)), body]), { mode: OWNER_ONLY });
      renameSync(draft, file);
    });
  }

  #prepare(): void {
    prepareDataDir(this.#dataDir);
    makePrivateDir(this.#dir);
    this.#prepared = true;
    for (const path of readdirSync(this.#dir).map((name) => join(this.#dir, name))) {
      if (Date.now() - statSync(path).mtimeMs > KEEP) rmSync(path, { force: true });
    }
  }
}
