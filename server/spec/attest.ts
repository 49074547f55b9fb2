// spec.json against the ledger. Anyone can edit the file, and recompute a pin; the ledger's copy gives that away.
import * as z from "zod";
import { putBlob } from "../ledger/blobs.ts";
import type { Entry, Row } from "../ledger/row.ts";
import { type SpecEntry, digestOf, pinOf, resultOf } from "./entry.ts";

const SPEC_ROWS = ["spec-added", "spec-adopted", "spec-passed", "spec-reopened"] as const;

const rowSchema = z.object({
  type: z.enum(SPEC_ROWS),
  spec: z.int(),
  pin: z.string(),
  result: z.string(),
  blob: z.string(),
});

/** What the ledger last said of an entry. Its blob holds the whole entry. */
export type Known = z.infer<typeof rowSchema> & {
  /** This ledger saw it added, or a person adopted it. */
  attested: boolean;
};

export interface SpecFault {
  spec: number;
  /** Only its result differs, as it would after a pass in another clone. */
  ofResult?: boolean;
  message: string;
}

export function specEntry(type: Known["type"], entry: SpecEntry, dataDir: string): Entry {
  const { id, pin, evidence } = entry;
  return { type, spec: id, run: evidence?.run, pin, result: digestOf(resultOf(entry)), blob: putBlob(dataDir, entry) };
}

export function knownIn(rows: Row[]): Map<number, Known> {
  const known = new Map<number, Known>();
  for (const row of rows) {
    const said = row.type.startsWith("spec-") ? rowSchema.safeParse(row).data : undefined;
    if (!said) continue;
    const attests = said.type === "spec-added" || said.type === "spec-adopted";
    known.set(said.spec, { ...said, attested: attests || (known.get(said.spec)?.attested ?? false) });
  }
  return known;
}

function faultOf(
  entry: SpecEntry,
  known: Known | undefined,
  earlier: Set<number>,
): Omit<SpecFault, "spec"> | undefined {
  if (earlier.has(entry.id)) return { message: "stands in the file twice" };
  if (pinOf(entry) !== entry.pin) return { message: "was edited: it no longer matches its pin" };
  if (known && known.pin !== entry.pin) return { message: "was edited: its pin is not the one in the ledger" };
  if (known && known.result !== digestOf(resultOf(entry))) {
    return { ofResult: true, message: "was edited: its passes, passedAt or evidence is not what the ledger recorded" };
  }
  const missing = [...entry.requires, entry.supersedes].find((id) => id !== undefined && !earlier.has(id));
  return missing === undefined ? undefined : { message: `names entry ${missing}, which does not come before it` };
}

/** A successor stands in as a prerequisite, so writing in one that passes would be `passes` by hand at one remove. */
function usurpersIn(sorted: SpecEntry[], known: Map<number, Known>): SpecFault[] {
  const line = new Set(known.keys());
  return sorted.flatMap(({ id, supersedes, passes }) => {
    if (known.has(id) || supersedes === undefined || !line.has(supersedes)) return [];
    line.add(id);
    const message = `passes in place of entry ${supersedes}, though this ledger never saw it pass`;
    return passes ? [{ spec: id, ofResult: true, message }] : [];
  });
}

export function faultsIn(entries: SpecEntry[], known: Map<number, Known>): SpecFault[] {
  const earlier = new Set<number>();
  const sorted = entries.toSorted((a, b) => a.id - b.id);
  const faults = sorted.flatMap((entry): SpecFault[] => {
    const fault = faultOf(entry, known.get(entry.id), earlier);
    earlier.add(entry.id);
    return fault ? [{ spec: entry.id, ...fault }] : [];
  });
  const deleted = [...known.keys()]
    .filter((id) => !earlier.has(id))
    .map((spec) => ({ spec, message: "was deleted, though the ledger holds it" }));
  return [...deleted, ...faults, ...usurpersIn(sorted, known)];
}

export const describeFault = ({ spec, message }: SpecFault): string => `spec entry ${spec} ${message}`;
