import { join } from "node:path";
import { toRow } from "../account/shapes.ts";
import { ForemanError } from "../errors.ts";
import { fileNameOf } from "../files/names.ts";
import { makePrivateDir, writePrivateJson } from "../files/private.ts";
import type { Agent, Thread } from "../model/observation.ts";
import { iso } from "../model/time.ts";
import { entryOf } from "../sources/retained/history.ts";

/** Saves a profile and its retained transcript, unmasked and for the owner only, before the account loses them. */
export function saveBeforeDelete(dataDir: string, agent: Agent, thread: Thread | undefined): string {
  if (!thread?.path) {
    const why = thread?.problem ?? "the account could not be read";
    throw new ForemanError(`its transcript has never been read (${why})`, "Try again, or delete it in the app.");
  }
  const savedAt = iso(Date.now());
  const path = join(dataDir, "deleted", `${savedAt.replace(/[:.]/g, "-")}-${fileNameOf(agent.id)}.json`);
  const transcript = { entries: thread.events.map(entryOf), readAt: iso(thread.readAt) };
  makePrivateDir(join(dataDir, "deleted"));
  writePrivateJson(path, { version: 1, savedAt, profile: toRow(agent), transcript, problem: thread.problem });
  return path;
}
