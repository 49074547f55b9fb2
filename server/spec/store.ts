// The spec under its lock: checked against the ledger before anything is read from it or done to it.
import { join } from "node:path";
import { ForemanError, explain, refuse } from "../errors.ts";
import { withLock } from "../files/lock.ts";
import { prepareDataDir } from "../files/private.ts";
import { SPEC_ROWS } from "../ledger/kinds.ts";
import { Ledger } from "../ledger/ledger.ts";
import { SECOND } from "../model/time.ts";
import { type Known, type SpecFault, describeFault, knownIn, specEntry } from "./attest.ts";
import type { SpecEntry } from "./entry.ts";
import { RESTORE, type SpecPaths, draftSpec, dropDraft, readSpec, writeSpec } from "./file.ts";
import { type SpecView, listOf } from "./list.ts";

export interface OpenSpec {
  entries: SpecEntry[];
  list: SpecView[];
  /** Records these entries, new or changed, and gives the list as it then stands. */
  record: (type: Known["type"], ...changed: SpecEntry[]) => Promise<SpecView[]>;
}

const RECORDED =
  "The change is recorded all the same, so do not repeat it: `foreman spec list` writes it to spec.json.";
const ADOPT_RESULT =
  "If it passed or was reopened in another clone, take that on trust with `foreman spec adopt --result ID`.";

export function withSpecLock<T>({ dataDir }: SpecPaths, work: () => Promise<T>): Promise<T> {
  prepareDataDir(dataDir);
  return withLock(join(dataDir, "spec.lock"), { waitMs: 30 * SECOND, holder: "another spec command" }, work);
}

/** An entry that does not hold stops `work` from running, unless it is `excused`. */
export function withSpec<T>(
  paths: SpecPaths,
  work: (spec: OpenSpec) => T | Promise<T>,
  excused: (fault: SpecFault) => boolean = () => false,
): Promise<T> {
  const ledger = new Ledger(paths.dataDir);
  return withSpecLock(paths, async () => {
    const known = knownIn(await ledger.rows(SPEC_ROWS));
    const { entries, faults: all, drafted } = readSpec(paths, known);
    if (drafted) writeSpec(paths, entries);
    const faults = all.filter((fault) => !excused(fault));
    if (faults.length > 0) {
      const fix = faults.some(({ ofResult }) => ofResult) ? `${RESTORE}\n${ADOPT_RESULT}` : RESTORE;
      throw refuse("spec.json is not as it was pinned", faults.map(describeFault), fix);
    }
    dropDraft(paths);

    async function record(type: Known["type"], ...changed: SpecEntry[]): Promise<SpecView[]> {
      const next = [...new Map([...entries, ...changed].map((entry) => [entry.id, entry])).values()];
      draftSpec(paths, next);
      await ledger.append(...changed.map((entry) => specEntry(type, entry, paths.dataDir)));
      // An adoption changes no entry, so the file stays as its owner laid it out.
      try {
        if (type === "spec-adopted") dropDraft(paths);
        else writeSpec(paths, next);
      } catch (cause) {
        const { error, fix } = explain(cause);
        throw new ForemanError(error, `${fix} ${RECORDED}`, { cause });
      }
      return listOf(next, knownIn(await ledger.rows(SPEC_ROWS)));
    }
    return work({ entries, list: listOf(entries, known), record });
  });
}

export const readList = (paths: SpecPaths): Promise<SpecView[]> => withSpec(paths, ({ list }) => list);
