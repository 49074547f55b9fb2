// What a local run leaves under data/runs/<run>/, for the supervisor that writes it and the source that reads it.
import * as z from "zod";
import { nameKey } from "./crew.ts";

/** The id of a local member, in the ledger and on its card. */
export const localId = (name: string): string => `local:${nameKey(name)}`;

/** Oldest first. When the second is full it takes the place of the first. */
export const TRANSCRIPT_FILES = ["transcript.1.jsonl", "transcript.jsonl"] as const;

/** One line of a run's transcript, masked. A later line with the same id is that entry's new form. */
export const lineSchema = z.object({
  version: z.literal(1),
  id: z.string(),
  /** When this form of it was written. */
  at: z.iso.datetime(),
  kind: z.enum(["text", "tool", "approval", "error", "end", "notice"]),
  status: z.enum(["open", "done", "failed", "answered", "dismissed"]),
  /** foreman's own words, such as the watchdog's, are the product's. */
  by: z.enum(["person", "bot", "product"]),
  text: z.string(),
  /** What an approval would run or touch. */
  command: z.string().optional(),
  /** What a tool gave back. */
  output: z.string().optional(),
  /** Equal for tool calls with one input and one result. */
  digest: z.number().optional(),
  /** It was said on the way, with more of the turn to come. */
  midTurn: z.boolean().optional(),
});

export type Line = z.infer<typeof lineSchema>;
