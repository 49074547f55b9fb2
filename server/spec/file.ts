// spec.json, and the draft that carries a change to it across a crash.
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { parseJsonc } from "../config/jsonc.ts";
import { versionSchema } from "../config/schema.ts";
import { ForemanError, refuse } from "../errors.ts";
import { checkingOf } from "../files/json.ts";
import { MAX_LISTED, listProblems, positionsIn, validate } from "../files/problems.ts";
import { OWNER_ONLY } from "../files/private.ts";
import { MIB, readText } from "../files/text.ts";
import { writeWhole } from "../files/whole.ts";
import { describeProblem } from "../model/crew.ts";
import { type Known, type SpecFault, faultsIn } from "./attest.ts";
import { type SpecEntry, entrySchema } from "./entry.ts";

export const SPEC_FILE = "spec.json";
export const RESTORE =
  "Put it back with git, or with `foreman spec restore`. To change what is asked, use `foreman spec supersede`.";

const MAX_BYTES = 32 * MIB;
const fileSchema = z.strictObject({
  $schema: z.string().optional(),
  version: versionSchema,
  entries: z.array(entrySchema),
});

export interface SpecPaths {
  root: string;
  dataDir: string;
}

const draftOf = ({ dataDir }: SpecPaths) => join(dataDir, "spec-draft.json");

/** Names the entry that a fault lies in, which a line number alone does not. */
function entryAt(value: unknown, [key, index]: readonly PropertyKey[]): string {
  const id: unknown =
    key === "entries" && typeof index === "number" ? Object(Object(value).entries[index]).id : undefined;
  return typeof id === "number" ? `spec entry ${id}: ` : "";
}

export function readEntries(path: string): SpecEntry[] {
  const text = existsSync(path) ? readText(path, MAX_BYTES, { strict: true }).replace(/\r\n?/g, "\n") : "";
  if (!text.trim()) return [];
  const json = parseJsonc(text);
  const { data, faults } =
    json.value === undefined ? { data: undefined, faults: [] } : validate(fileSchema, json.value, checkingOf(text));
  const marks = [
    ...json.marks,
    ...faults
      .slice(0, MAX_LISTED + 1)
      .map((fault) => json.mark({ ...fault, message: entryAt(json.value, fault.path) + fault.message })),
  ];
  if (data && marks.length === 0) return data.entries;
  const at = positionsIn(SPEC_FILE, text);
  const problems = listProblems(marks.map(({ offset, message }) => ({ ...at(offset), severity: "error", message })));
  throw new ForemanError(problems.map(describeProblem).join("\n"), RESTORE, { exitCode: 1 });
}

/**
 * The entries, and what is wrong with them. A change is drafted, then entered in the ledger, then written to spec.json;
 * so after a crash, whichever of the two files agrees with the ledger is the right one.
 */
export function readSpec(
  paths: SpecPaths,
  known: Map<number, Known>,
): { entries: SpecEntry[]; faults: SpecFault[]; drafted: boolean } {
  const entries = readEntries(join(paths.root, SPEC_FILE));
  const faults = faultsIn(entries, known);
  const inFile = new Set(entries.map(({ id }) => id));
  // Of several new entries, a crash may have let only the first few into the ledger.
  const draft =
    faults.length > 0 ? readEntries(draftOf(paths)).filter(({ id }) => known.has(id) || inFile.has(id)) : [];
  const drafted = draft.length > 0 && faultsIn(draft, known).length === 0;
  return drafted ? { entries: draft, faults: [], drafted } : { entries, faults, drafted };
}

/** Refuses a file that could not be read back. */
export function specText(entries: SpecEntry[]): string {
  const text = `${JSON.stringify({ version: 1, entries }, null, 2)}\n`;
  if (Buffer.byteLength(text) <= MAX_BYTES) return text;
  throw refuse(`${SPEC_FILE} would be over its limit of ${MAX_BYTES / MIB} MiB`);
}

export function draftSpec(paths: SpecPaths, entries: SpecEntry[]): void {
  writeWhole(draftOf(paths), specText(entries), { mode: OWNER_ONLY });
}

export function dropDraft(paths: SpecPaths): void {
  rmSync(draftOf(paths), { force: true });
}

export function writeSpec(paths: SpecPaths, entries: SpecEntry[]): void {
  writeWhole(join(paths.root, SPEC_FILE), specText(entries));
  dropDraft(paths);
}
