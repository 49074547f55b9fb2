// state.json: what a source last said of the roster and of each thread, so that it outlives a restart.
import { existsSync } from "node:fs";
import * as z from "zod";
import { listSchema } from "../../account/shapes.ts";
import { readJson } from "../../files/json.ts";

const threadSchema = z.object({
  id: z.string(),
  /** When its entries were last seen. */
  readAt: z.number().nullable(),
  /** By the machine's clock, when the reading that brought them began. */
  fetchedAt: z.number().optional(),
  stamp: z.string().optional(),
  /** As in a `Thread`. */
  asOf: z.number().optional(),
  problem: z.string().optional(),
  fix: z.string().optional(),
  lastActivityAt: z.number().optional(),
});

const stateSchema = z.object({
  version: z.literal(1),
  observedAt: z.number(),
  fixture: z.boolean(),
  roster: listSchema,
  threads: z.array(threadSchema),
});

export type ThreadState = z.infer<typeof threadSchema>;
export type SavedState = z.infer<typeof stateSchema>;

export function readState(path: string): SavedState | undefined {
  const fix = "Delete that file. The transcripts beside it are kept, and the next reading writes it anew.";
  return existsSync(path) ? readJson(path, stateSchema, fix) : undefined;
}
