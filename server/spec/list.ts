// The entries as a list of work: which are open, blocked, passed or superseded. Pure.
import { ForemanError, refuse } from "../errors.ts";
import type { Known } from "./attest.ts";
import type { SpecEntry } from "./entry.ts";

export interface SpecView extends SpecEntry {
  status: "open" | "blocked" | "passed" | "superseded";
  /** False when this ledger never saw it added, as in a fresh clone. */
  attested: boolean;
  /** The prerequisites that do not pass yet. */
  waitsFor: number[];
  supersededBy?: number;
}

/** Gives the entry that now stands for an id: itself, or its latest successor. */
function successorsIn(entries: SpecEntry[]): (id: number) => number {
  const next = new Map(entries.flatMap(({ id, supersedes }) => (supersedes === undefined ? [] : [[supersedes, id]])));
  return (id) => {
    let current = id;
    for (let later = next.get(current); later !== undefined; later = next.get(current)) current = later;
    return current;
  };
}

export function listOf(entries: SpecEntry[], known: Map<number, Known>): SpecView[] {
  const current = successorsIn(entries);
  const passing = new Set(entries.filter(({ passes }) => passes).map(({ id }) => id));
  return entries
    .toSorted((a, b) => a.id - b.id)
    .map((entry) => {
      const waitsFor = [...new Set(entry.requires.map(current))].filter((id) => !passing.has(id));
      const supersededBy = current(entry.id) === entry.id ? undefined : current(entry.id);
      const status = supersededBy ? "superseded" : entry.passes ? "passed" : waitsFor.length > 0 ? "blocked" : "open";
      return { ...entry, status, attested: known.get(entry.id)?.attested ?? false, waitsFor, supersededBy };
    });
}

/** Whether `id` is among the prerequisites of `requires`, however indirectly. */
export function leadsTo(entries: SpecEntry[], requires: number[], id: number): boolean {
  const current = successorsIn(entries);
  const byId = new Map(entries.map((entry) => [entry.id, entry]));
  const reached = new Set(requires.map(current));
  for (const each of reached) for (const required of byId.get(each)?.requires ?? []) reached.add(current(required));
  return reached.has(id);
}

export function parseId(text: string): number {
  if (/^#?[1-9]\d{0,8}$/.test(text.trim())) return Number(text.replace("#", ""));
  throw new ForemanError(`"${text}" is no id of a spec entry`, "Ids count from 1: see `foreman spec list`.");
}

export function entryIn(list: SpecView[], id: number): SpecView {
  const entry = list.find((each) => each.id === id);
  if (entry) return entry;
  throw refuse(`there is no spec entry ${id}`, [], "See `foreman spec list`.");
}
