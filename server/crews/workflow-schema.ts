import * as z from "zod";
import { versionSchema } from "../config/schema.ts";

export const nameSchema = z
  .string()
  .trim()
  .regex(/^[\p{L}\p{N}][\p{L}\p{N} ._-]{0,59}$/u, "has to be up to 60 letters, digits, spaces, dots and dashes.");
const text = z.string().trim().min(1);

export const phaseSchema = z.strictObject({
  name: nameSchema.describe("The phase's name, unique in its workflow."),
  bot: text
    .optional()
    .describe("Who works. Default: the one that --bot names, or the first local member that is no checker."),
  model: text.optional().describe("The model of a local member, for this phase."),
  prompt: text
    .optional()
    .describe("Its task, with {{request}} and {{feature}}. With none, it only checks what is there."),
  artifact: text.optional().describe("A file that each attempt has to write."),
  questions: z.boolean().optional().describe("Whether a [NEEDS CLARIFICATION: …] in the artifact goes to a person."),
  tasks: text.optional().describe("A list in Spec Kit's form. Each task is a spec entry and a run of its own."),
  verify: z
    .union([text, z.boolean()])
    .optional()
    .describe("A command that has to exit 0; or true, for the project's linters and tests."),
  review: z.union([text, z.boolean()]).optional().describe("Its checker; or true, for the usual one."),
  approval: z.boolean().optional().describe("Whether a person has to approve it."),
  timeout_minutes: z
    .number()
    .positive()
    .max(7 * 24 * 60)
    .optional()
    .describe("Minutes that an attempt may work."),
  retries: z.int().min(0).max(10).optional().describe("Attempts after the first that need no person. Default: 0."),
  on_stall: z.enum(["fail", "attention"]).optional().describe("What silence or the timeout does. Default: fail."),
  pull_request: z.boolean().optional().describe("Whether it opens a pull request for the workflow's branch."),
  merge: z.boolean().optional().describe("Whether it covers all the work so far, and merges that once it has passed."),
});

/** `crews/workflows/<name>.yaml` as it is written. */
export const workflowSchema = z
  .strictObject({
    $schema: z.string().optional().describe("The JSON Schema that an editor checks this file against."),
    version: versionSchema.optional(),
    name: nameSchema.optional().describe("The workflow's name, which has to be its file's."),
    description: text.optional().describe("What it is for."),
    phases: z.array(phaseSchema).min(1).max(50).describe("Its phases, in order."),
  })
  .describe("A workflow, as foreman declares it.");

export type Phase = z.infer<typeof phaseSchema>;

export interface Definition {
  name: string;
  /** Relative to the workspace. Unset for one that comes with foreman. */
  file?: string;
  description?: string;
  phases: Phase[];
}
