import { join } from "node:path";
import { toRow } from "../account/shapes.ts";
import { fileNameOf } from "../files/names.ts";
import { makePrivateDir, writePrivateJson } from "../files/private.ts";
import type { Agent, Thread } from "../model/observation.ts";
import { iso } from "../model/time.ts";
import { entryOf } from "../sources/retained/history.ts";

/** Saves a profile and its retained transcript, unmasked and for the owner only, before the account loses them. */
export function saveBeforeDelete(dataDir: string, agent: Agent, thread: Thread | undefined): string {
  const savedAt = iso(Date.now());
  const path = join(dataDir, "deleted", `${savedAt.replace(/[:.]/g, "-")}-${fileNameOf(agent.id)}.json`);
  const transcript = thread?.path ? { entries: thread.events.map(entryOf), readAt: iso(thread.readAt) } : null;
  makePrivateDir(join(dataDir, "deleted"));
  writePrivateJson(path, { version: 1, savedAt, profile: toRow(agent), transcript, problem: thread?.problem });
  return path;
}
