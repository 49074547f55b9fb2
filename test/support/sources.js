// Lays a simulated account, `{ agents, threads }`, out as a source on disk. A thread that is left out is empty, and one
// given as null is missing. Writing to the same folder again replaces what was there.
import { createHash } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { base32 } from "rfc4648";
import { put } from "./scratch.js";

const WINDOW = 200;
const SLOT = "auth0|user.1";

const putOrRemove = (path, value) => (value ? put(path, value) : rmSync(path, { force: true }));
const entriesOf = ({ threads = {} }, id) => (Object.hasOwn(threads, id) ? threads[id] : []);

/** Saved gbot output, each thread whole unless `window` cuts it. With `capturedAt`, that moment stands for now. */
export function writeCaptureFolder(dir, account, { capturedAt, window = Infinity } = {}) {
  const rows = account.agents.map(({ isGroup, memberIds, ...row }) =>
    isGroup ? { ...row, kind: "group", members: memberIds } : { ...row, kind: "bot" },
  );
  for (const target of account.agents) {
    const entries = entriesOf(account, target.id);
    const nextBeforeSeq = entries?.length > window ? entries.length - window + 1 : undefined;
    const thread = entries && { target, transcript: { entries: entries.slice(-window), nextBeforeSeq } };
    putOrRemove(join(dir, "threads", `${target.id}.json`), thread);
  }
  for (const kind of ["group", "bot"]) {
    put(
      join(dir, `${kind}s.json`),
      rows.filter((row) => row.kind === kind),
    );
  }
  putOrRemove(join(dir, "capture.json"), capturedAt && { version: 1, capturedAt: new Date(capturedAt).toISOString() });
  return dir;
}

const encode = (bytes) => base32.stringify(bytes, { pad: false }).toLowerCase();

/** Writes one slice of the app's cache, or with no value removes it. Gives its path. */
export function putSlice(dir, slice, value) {
  const key = `sand.client.slice.${slice}`;
  const name = `${encode(Buffer.from(key))}.blob`;
  const hashed = name.length > 240;
  const file = hashed ? `${encode(createHash("sha256").update(key).digest())}.kblob` : name;
  const path = join(dir, "sand-client-persistence", file);
  putOrRemove(
    path,
    value && `${hashed ? `${JSON.stringify(key)}\n` : ""}${JSON.stringify({ schemaVersion: 4, value })}`,
  );
  return path;
}

/**
 * The desktop app's folder, as it stood at `aliveAt`, with the last 200 entries of each thread. An agent may carry a
 * `lastActivityAt`. Gives the paths of the roster and, by id, of the threads.
 */
export function writeAppFolder(dir, account, { aliveAt = Date.now(), slot = SLOT } = {}) {
  const prefix = `account.${encodeURIComponent(slot).replaceAll(".", "%2E")}`;
  put(join(dir, "sand-session-marker.json"), { pid: process.pid, aliveAtMs: aliveAt });
  const threads = new Map();
  for (const { id } of account.agents) {
    const entries = entriesOf(account, id);
    const replica = entries && { entries: entries.slice(-WINDOW), persistedAt: aliveAt };
    threads.set(id, putSlice(dir, `${prefix}.transcript.replicas.${id}`, replica));
  }
  const roster = putSlice(dir, `${prefix}.roster.last-roster`, { rows: account.agents });
  putSlice(dir, "client-meta.account-slot", slot);
  return { roster, threads };
}
