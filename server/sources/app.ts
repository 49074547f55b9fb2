// The desktop app's cache. Files are opened by their computed names only: other slices hold drafts, and files beside
// the folder hold logins.
import { createHash } from "node:crypto";
import { existsSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { base32 } from "rfc4648";
import * as z from "zod";
import { originalId } from "../account/ids.ts";
import { entriesSchema, rowSchema, toAgent } from "../account/shapes.ts";
import { ForemanError, explain } from "../errors.ts";
import { parseJson, readJson } from "../files/json.ts";
import { sha256 } from "../files/names.ts";
import { MIB, readText } from "../files/text.ts";
import { SLICES_FOLDER } from "./app-folder.ts";
import { type Held, type Reader, type Reading, type Trouble, type Window, stampOf } from "./reader.ts";

const MAX_NAME = 240;
const MAX_BYTES = 64 * MIB;
/** The app keeps about 200 entries, and does not say when it has dropped older ones. */
const PROBABLY_FULL = 150;
const OPEN_THE_APP = "Open the Grok Bot desktop app, sign in and leave it running.";

const time = z.number().min(1e12).max(1e14).optional().catch(undefined);
const appRowSchema = rowSchema.extend({
  isGroup: z.boolean().nullish(),
  memberIds: z.array(z.string()).nullish(),
  lastActivityAt: time,
});
const rosterSchema = z.object({ rows: z.array(appRowSchema) });
const replicaSchema = z.object({ entries: entriesSchema, persistedAt: time });
const markerSchema = z.object({ aliveAtMs: time });

const encode = (bytes: Uint8Array) => base32.stringify(bytes, { pad: false }).toLowerCase();

function sliceFile(folder: string, slice: string): string {
  const key = `sand.client.slice.${slice}`;
  const name = `${encode(Buffer.from(key))}.blob`;
  const hashed = () => join(folder, `${encode(createHash("sha256").update(key).digest())}.kblob`);
  // Open clients disagree on whether the ending counts towards the limit, so a file that exists settles it.
  const plain = name.length <= MAX_NAME || (name.length <= MAX_NAME + 5 && existsSync(join(folder, name)));
  return plain ? join(folder, name) : hashed();
}

function readSlice<T>(path: string, what: string, schema: z.ZodType<T>): T {
  if (!existsSync(path)) throw new ForemanError(`${dirname(path)} holds no ${what}`, OPEN_THE_APP);
  const text = readText(path, MAX_BYTES);
  const json = path.endsWith(".kblob") ? text.slice(text.indexOf("\n") + 1) : text;
  const fix = "The app may be writing it: try again. If it lasts, the app's format has changed; upgrade foreman.";
  return parseJson(json, z.object({ value: schema }), `the app's ${what}`, fix).value;
}

function readReplica(path: string, heldStamp: string | undefined): Window | Trouble | undefined {
  try {
    const stamp = stampOf(path);
    if (!stamp) return { error: "the app has not opened this chat", fix: "Open it once in the app." };
    if (stamp === heldStamp) return undefined;
    const { entries, persistedAt } = readSlice(path, "copy of this chat", replicaSchema);
    return { entries, truncated: entries.length >= PROBABLY_FULL, seenAt: persistedAt, stamp };
  } catch (error) {
    return explain(error);
  }
}

/** The app's heartbeat, once a minute. A clean exit removes it, and old versions have none. */
function aliveAt(appFolder: string): number | undefined {
  try {
    return readJson(join(appFolder, "sand-session-marker.json"), markerSchema, OPEN_THE_APP).aliveAtMs;
  } catch {
    return undefined;
  }
}

function read(appFolder: string, held: Held): Reading {
  const folder = join(appFolder, SLICES_FOLDER);
  if (!existsSync(folder)) {
    throw new ForemanError(
      `${appFolder} holds no ${SLICES_FOLDER}`,
      `${OPEN_THE_APP} Or name its folder: --source app:DIR.`,
    );
  }
  const slot = readSlice(sliceFile(folder, "client-meta.account-slot"), "signed-in account", z.string().min(1));
  const account = `account.${encodeURIComponent(slot).replaceAll(".", "%2E")}`;
  const rosterFile = sliceFile(folder, `${account}.roster.last-roster`);
  const { rows } = readSlice(rosterFile, "roster", rosterSchema);

  const threads: Reading["threads"] = new Map();
  const lastActivity = new Map<string, number>();
  let savedAt = 0;
  for (const { id, lastActivityAt } of rows) {
    const before = held.thread(id);
    const replica = readReplica(sliceFile(folder, `${account}.transcript.replicas.${originalId(id)}`), before?.stamp);
    if (replica) threads.set(id, replica);
    if (lastActivityAt) lastActivity.set(id, lastActivityAt);
    savedAt = Math.max(savedAt, (replica && "entries" in replica ? replica.seenAt : before?.readAt) ?? 0);
  }
  // A heartbeat that has gone was still there at the last reading.
  const at = Math.max(aliveAt(appFolder) ?? held.observedAt ?? 0, savedAt) || statSync(rosterFile).mtimeMs;
  return {
    roster: rows.map((row) =>
      toAgent({ ...row, kind: undefined, members: row.memberIds }, row.isGroup ? "group" : "bot"),
    ),
    threads,
    lastActivity,
    horizon: { at, error: "the desktop app is not running, so its cache stands still", fix: OPEN_THE_APP },
  };
}

export function appReader(path: string): Reader {
  const appFolder = basename(path) === SLICES_FOLDER ? dirname(path) : path;
  return {
    kind: "app",
    key: `app-${sha256(appFolder).slice(0, 8)}`,
    folders: [join(appFolder, SLICES_FOLDER)],
    read: async (held) => read(appFolder, held),
  };
}
