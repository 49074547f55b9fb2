import { join } from "node:path";
import { toRow } from "../account/shapes.ts";
import { ForemanError, explain } from "../errors.ts";
import { fileNameOf } from "../files/names.ts";
import { makePrivateDir, writePrivateJson } from "../files/private.ts";
import type { Agent, Thread } from "../model/observation.ts";
import { iso } from "../model/time.ts";
import { entryOf } from "../sources/retained/history.ts";
import type { Session } from "../workspace/session.ts";

export interface Keepsake {
  /** Where what was deleted is kept. */
  saved: string;
  /** What that file may lack, and why. */
  warning?: string;
}

/** The thread as it is now; or else as it was retained, with the reason. */
async function latestThread({ source, account }: Session, roster: Agent[], id: string): Promise<Partial<Thread>> {
  try {
    return await source.readThread(roster, id, () => account.thread(id));
  } catch (failure) {
    const problem = explain(failure).error;
    return { ...source.observe(Date.now()).threads.get(id), problem };
  }
}

/** Saves a profile and its retained transcript, unmasked and for the owner only, before the account loses them. */
export async function saveBeforeDelete(session: Session, roster: Agent[], agent: Agent): Promise<Keepsake> {
  const { path, events = [], readAt = null, problem } = await latestThread(session, roster, agent.id);
  if (!path)
    throw new ForemanError(`its transcript has never been read (${problem})`, "Try again, or delete it in the app.");
  const savedAt = iso(Date.now());
  const folder = join(session.workspace.dataDir, "deleted");
  const saved = join(folder, `${savedAt.replace(/[:.]/g, "-")}-${fileNameOf(agent.id)}.json`);
  const transcript = { entries: events.map(entryOf), readAt: iso(readAt) };
  const warning =
    problem && `its thread could not be read just before the delete, so the newest entries may be missing: ${problem}`;
  makePrivateDir(folder);
  writePrivateJson(saved, { version: 1, savedAt, profile: toRow(agent), transcript, warning });
  return { saved, warning };
}
