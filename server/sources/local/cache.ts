// How far each log has been read, kept under data/ so that the next process goes on from there. It is only a cache:
// one that is missing, damaged, of another version or unwritable costs a fresh reading, and nothing else.
import { readFileSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { version as build } from "../../../package.json";
import { sha256 } from "../../files/names.ts";
import { OWNER_ONLY, makePrivateDir, prepareDataDir } from "../../files/private.ts";
import { DAY } from "../../model/time.ts";
import type { Progress } from "./log-file.ts";

const VERSION = 1;
const KEEP = 32 * DAY;

/** The first of a file's two lines. The second is taken on trust, so any damage to it must show here. */
const headerOf = (body: string): string => JSON.stringify({ version: VERSION, build, checksum: crc32(body) });

function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

export class LogCache<L> {
  readonly #dataDir: string;
  readonly #dir: string;
  #prepared = false;

  constructor(dataDir: string, key: string) {
    this.#dataDir = dataDir;
    this.#dir = join(dataDir, "sources", key);
  }

  #fileOf(log: string): string {
    return join(this.#dir, `${sha256(log).slice(0, 24)}.json`);
  }

  load(log: string): Progress<L> | undefined {
    return attempt(() => {
      const [header, body = ""] = readFileSync(this.#fileOf(log), "utf8").split("\n");
      return header === headerOf(body) ? (JSON.parse(body) as Progress<L>) : undefined;
    });
  }

  save(log: string, progress: Progress<L>): void {
    attempt(() => {
      if (!this.#prepared) this.#prepare();
      const draft = `${this.#fileOf(log)}.${process.pid}`;
      const body = JSON.stringify(progress);
      writeFileSync(draft, `${headerOf(body)}\n${body}\n`, { mode: OWNER_ONLY });
      renameSync(draft, this.#fileOf(log));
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
