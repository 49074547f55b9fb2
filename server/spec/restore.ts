import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ForemanError, refuse } from "../errors.ts";
import { getBlob, putBlob } from "../ledger/blobs.ts";
import { SPEC_ROWS } from "../ledger/kinds.ts";
import { Ledger } from "../ledger/ledger.ts";
import { faultsIn, knownIn } from "./attest.ts";
import { type SpecEntry, entrySchema } from "./entry.ts";
import { SPEC_FILE, type SpecPaths, readEntries, writeSpec } from "./file.ts";
import { withSpecLock } from "./store.ts";

function legibleEntries(path: string): SpecEntry[] | undefined {
  try {
    return readEntries(path);
  } catch (error) {
    if (error instanceof ForemanError) return undefined;
    throw error;
  }
}

/** Puts every entry that the ledger holds back as it was recorded. The file as it stood is kept in a blob. */
export function restore(paths: SpecPaths): Promise<{ restored: number[]; kept?: string }> {
  const ledger = new Ledger(paths.dataDir);
  const path = join(paths.root, SPEC_FILE);
  return withSpecLock(paths, async () => {
    const known = knownIn(await ledger.rows(SPEC_ROWS));
    const present = legibleEntries(path);
    const faulty = new Set(faultsIn(present ?? [], known).map(({ spec }) => spec));
    if (present && faulty.size === 0) return { restored: [] };
    const lost = [...faulty].filter((id) => !known.has(id));
    if (lost.length > 0 || known.size === 0) {
      throw refuse(
        `this ledger never saw ${lost.length > 0 ? `spec entry ${lost.join(", ")}` : "any entry"}, so it has nothing to restore from`,
        [],
        "Put spec.json back with git.",
      );
    }
    const recorded = [...known.values()].map(({ blob }) => entrySchema.parse(getBlob(paths.dataDir, blob)));
    const kept = existsSync(path) ? putBlob(paths.dataDir, readFileSync(path, "utf8")) : undefined;
    await ledger.append({ type: "spec-restored", entries: faulty.size, blob: kept });
    writeSpec(
      paths,
      [...recorded, ...(present ?? []).filter(({ id }) => !known.has(id))].toSorted((a, b) => a.id - b.id),
    );
    return { restored: [...faulty], kept: kept && join(paths.dataDir, "blobs", `${kept}.json`) };
  });
}
