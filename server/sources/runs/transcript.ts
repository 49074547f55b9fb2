// A run's transcript, read on from where the last reading stopped.
import { join } from "node:path";
import { explain } from "../../errors.ts";
import { type Line, TRANSCRIPT_FILES, lineSchema } from "../../model/local-run.ts";
import { plain } from "../../text/plain.ts";
import type { Fields } from "../grok/fields.ts";
import { wordsOf } from "../local/log.ts";
import { Shelf } from "../local/shelf.ts";
import { stampOf } from "../reader.ts";

/** One form of an entry. What a tool gave back is in its digest. */
type Form = Omit<Line, "version" | "at" | "output"> & { at: number; line: number };

/** It lies where its first form does, and says what its latest does. */
export type Entry = Form & { path: string; changedAt?: number };

interface Forms {
  forms: Form[];
  isNewer?: boolean;
}

export interface Transcript {
  entries: Entry[];
  /** Its start may have made room for its end. */
  hasRolled: boolean;
  problem?: string;
}

function readRow(log: Forms, row: Fields, line: number): void {
  if (typeof row.version === "number" && row.version > lineSchema.shape.version.value) log.isNewer = true;
  const parsed = lineSchema.safeParse(row).data;
  if (!parsed) return;
  const { id, at, kind, status, by, text, command, digest, midTurn } = parsed;
  const words = { text: wordsOf(text), command: command && plain(command) };
  log.forms.push({ id, at: Date.parse(at), line, kind, status, by, digest, midTurn, ...words });
}

export const filesIn = (folder: string): string[] => TRANSCRIPT_FILES.map((name) => join(folder, name));

export const shelfIn = (dataDir: string) => new Shelf<Forms>(dataDir, "runs", readRow, () => ({ forms: [] }));

/** As it stood at `cutoff`. */
export function readTranscript(shelf: Shelf<Forms>, folder: string, cutoff: number): Transcript {
  const entries = new Map<string, Entry>();
  let hasRolled = false;
  let problem: string | undefined;
  for (const [index, path] of filesIn(folder).entries()) {
    try {
      const stamp = stampOf(path);
      const read = stamp === undefined ? undefined : shelf.read({ path, stamp });
      problem ??= read?.log?.isNewer ? `${path} was written by a newer foreman` : read?.problem;
      hasRolled ||= index === 0 && read !== undefined;
      for (const form of read?.log?.forms ?? []) {
        if (form.at > cutoff) continue;
        const first = entries.get(form.id);
        const place = first ? { at: first.at, path: first.path, line: first.line, changedAt: form.at } : { path };
        entries.set(form.id, { ...form, ...place });
      }
    } catch (error) {
      problem ??= explain(error).error;
    }
  }
  return { entries: [...entries.values()], hasRolled, problem };
}
