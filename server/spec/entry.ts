import * as z from "zod";
import { sha256 } from "../files/names.ts";
import { iso } from "../model/time.ts";

const id = z.int().min(1);

/** What a local worker is held to. */
export const contractSchema = z
  .object({
    /** Patterns of the paths that it may change. Unset: any. */
    files: z.array(z.string()),
    forbid: z.array(z.string()),
    interfaces: z.array(z.string()),
    constraints: z.array(z.string()),
    /** A shell command that has to exit 0. */
    verify: z.string(),
  })
  .partial();

export type Contract = z.infer<typeof contractSchema>;

/** What was asked. It is pinned, and never changes. */
const askedSchema = z.object({
  description: z.string(),
  category: z.string(),
  steps: z.array(z.string()),
  requires: z.array(id),
  supersedes: id.optional(),
  ...contractSchema.shape,
  /** The Beads issue that it was imported from. */
  bead: z.string().optional(),
});

export const entrySchema = z.strictObject({
  id,
  ...askedSchema.shape,
  pin: z.string(),
  passes: z.boolean(),
  passedAt: z.string().nullable(),
  /** The run and the verdict that it passed on. */
  evidence: z.strictObject({ run: z.string(), checker: z.string(), summary: z.string(), row: z.string() }).nullable(),
});

export type Asked = z.infer<typeof askedSchema>;
export type SpecEntry = z.infer<typeof entrySchema>;
export type Result = Pick<SpecEntry, "passes" | "passedAt" | "evidence">;

export const OPEN: Result = { passes: false, passedAt: null, evidence: null };

/** What is unset leaves no trace in JSON, so an entry without a contract has the pin that it always had. */
export const askedOf = (asked: Asked): Asked => ({
  description: asked.description,
  category: asked.category,
  steps: asked.steps,
  requires: asked.requires,
  supersedes: asked.supersedes,
  files: asked.files,
  forbid: asked.forbid,
  interfaces: asked.interfaces,
  constraints: asked.constraints,
  verify: asked.verify,
  bead: asked.bead,
});

/** Some tools write a time again in their own way when they reformat JSON. */
const instantOf = (time: string) => (Number.isNaN(Date.parse(time)) ? time : iso(Date.parse(time)));

export const resultOf = ({ passes, passedAt, evidence }: Result): Result => ({
  passes,
  passedAt: passedAt && instantOf(passedAt),
  evidence: evidence && { run: evidence.run, checker: evidence.checker, summary: evidence.summary, row: evidence.row },
});

/** Over the values in a fixed order, so that neither the file's layout nor its Unicode form is any part of it. */
export const digestOf = (value: unknown): string => sha256(JSON.stringify(value).normalize("NFC"));

export const pinOf = (asked: Asked): string => digestOf(askedOf(asked));

export const nextId = (entries: SpecEntry[]): number =>
  entries.reduce((highest, entry) => Math.max(highest, entry.id), 0) + 1;

export const newEntry = (number: number, asked: Asked): SpecEntry => ({
  id: number,
  ...askedOf(asked),
  pin: pinOf(asked),
  ...OPEN,
});
