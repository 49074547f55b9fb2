// A tarball is read in memory and never extracted, so no entry of it can land anywhere.
import { readFileSync, statSync } from "node:fs";
import querystring from "node:querystring";
import { gunzipSync } from "node:zlib";
import { Parser, type ReadEntry } from "tar";
import { codeOf, ForemanError } from "../errors.ts";
import { MIB } from "../files/text.ts";
import { SECOND } from "../model/time.ts";
import { admission, LIMITS, refusal, tooBig, type Tree } from "./tree.ts";

const TIMEOUT = 60 * SECOND;

const KINDS: Record<string, string> = {
  File: "file",
  OldFile: "file",
  ContiguousFile: "file",
  Directory: "folder",
  Link: "hard link",
  SymbolicLink: "symbolic link",
};

const isGzip = (bytes: Buffer): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b;
const unreadable = () =>
  refusal("the source is not a tarball, or is damaged", "Give a .tar, .tar.gz or .tgz file, a folder or a git URL.");

function checkSize(bytes: number): void {
  if (bytes > LIMITS.fetchedBytes) throw tooBig(`${LIMITS.fetchedBytes / MIB} MiB`);
}

function gunzip(archive: Buffer): Buffer {
  try {
    return gunzipSync(archive, { maxOutputLength: LIMITS.unpackedBytes });
  } catch (error) {
    throw codeOf(error) === "ERR_BUFFER_TOO_LARGE"
      ? tooBig(`${LIMITS.unpackedBytes / MIB} MiB, unpacked`)
      : unreadable();
  }
}

function unpack(archive: Buffer): Promise<Tree> {
  const bytes = isGzip(archive) ? gunzip(archive) : archive;
  // The parser would inflate a second layer with no limit.
  if (isGzip(bytes)) throw unreadable();
  const admit = admission();
  const tree: Tree = new Map();
  return new Promise((resolve, reject) => {
    const take = (entry: ReadEntry) => {
      try {
        const kind = KINDS[entry.type] ?? "device, pipe or other special entry";
        const path = admit(entry.path, kind, entry.size);
        const chunks: Buffer[] = [];
        entry.on("end", () => kind === "file" && tree.set(path, Buffer.concat(chunks)));
        entry.on("data", (chunk) => chunks.push(chunk));
      } catch (error) {
        reject(error);
      }
    };
    new Parser({ strict: true, brotli: false, zstd: false, onReadEntry: take })
      .on("ignoredEntry", take)
      .on("error", () => reject(unreadable()))
      .on("end", () => resolve(tree))
      .end(bytes);
  });
}

export function readTarball(path: string): Promise<Tree> {
  const stats = statSync(path);
  if (!stats.isFile()) throw unreadable();
  checkSize(stats.size);
  return unpack(readFileSync(path));
}

async function download(url: URL): Promise<Buffer> {
  const bare = Object.assign(new URL(url), { username: "", password: "" });
  const login = Buffer.from(querystring.unescape(`${url.username}:${url.password}`)).toString("base64");
  const headers = url.username || url.password ? { authorization: `Basic ${login}` } : undefined;
  const response = await fetch(bare, { headers, signal: AbortSignal.timeout(TIMEOUT) });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  checkSize(Number(response.headers.get("content-length")));
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    checkSize((size += chunk.length));
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** `shown` is the URL without its credentials. */
export async function fetchTarball(url: URL, shown: string): Promise<Tree> {
  const archive = await download(url).catch((error: Error) => {
    if (error instanceof ForemanError) throw error;
    throw new ForemanError(
      `could not fetch ${shown}: ${codeOf(error.cause) ?? error.message}`,
      "Check the URL and the network.",
    );
  });
  return unpack(archive);
}
