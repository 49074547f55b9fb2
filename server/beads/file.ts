// A Beads export: one JSON object to a line. Beads' own shape stops here.
import { existsSync } from "node:fs";
import * as z from "zod";
import { ForemanError } from "../errors.ts";
import { parseJson } from "../files/json.ts";
import { MIB, readText } from "../files/text.ts";

const MAX_BYTES = 64 * MIB;
const EXPORT = "Write it with `bd export -o .beads/issues.jsonl` or `br sync --flush-only`.";

const text = z
  .string()
  .nullish()
  .transform((value) => (value ?? "").replace(/\r\n?/g, "\n").trim());
const word = text.transform((value) => value.toLowerCase());
/** It only orders the entries, so one that cannot be read is unset. Other tools write it as bd shows it: "P1". */
const priority = z
  .union([
    z.number(),
    z
      .string()
      .regex(/^p?\d$/i)
      .transform((value) => Number(value.at(-1))),
  ])
  .optional()
  .catch(undefined);

const beadSchema = z.object({
  id: z.string().trim().min(1),
  title: text,
  description: text,
  acceptance_criteria: text,
  status: word,
  issue_type: word,
  priority,
  updated_at: text,
  defer_until: text,
  ephemeral: z.boolean().nullish(),
  pinned: z.boolean().nullish(),
  is_template: z.boolean().nullish(),
  /** Each lies on the bead that depends: a child names its parent. */
  dependencies: z
    .array(z.object({ depends_on_id: z.string().trim(), type: word, metadata: z.unknown().optional() }))
    .nullish(),
});

export type Bead = z.infer<typeof beadSchema>;

/** Memories and the like share the file. Older exports have no `_type`. */
const recordSchema = z.object({ _type: z.string().default("issue") });

/** The issues by id. A union merge leaves several lines for one: the latest update counts, or else the last line. */
export function readBeads(path: string): Map<string, Bead> {
  if (!existsSync(path)) throw new ForemanError(`there is no ${path}`, `${EXPORT} Or name another file.`);
  const beads = new Map<string, Bead>();
  for (const [index, raw] of readText(path, MAX_BYTES, { strict: true })
    .split(/\r\n?|\n/)
    .entries()) {
    const [line, where] = [raw.trim(), `${path}:${index + 1}`];
    if (!line) continue;
    if (line.startsWith("<<<<<<<")) throw new ForemanError(`${where} opens a merge conflict`, "Resolve it first.");
    const fix = `Each line has to be one Beads record. ${EXPORT}`;
    if (parseJson(line, recordSchema, where, fix)._type !== "issue") continue;
    const bead = parseJson(line, beadSchema, where, fix);
    const isOlder = Date.parse(bead.updated_at) < Date.parse(beads.get(bead.id)?.updated_at ?? "");
    if (!isOlder) beads.set(bead.id, bead);
  }
  return beads;
}
