// All that a workflow is started with. It is kept in a blob, so no later edit of a file reaches a running one.
import * as z from "zod";
import { phaseSchema } from "../crews/workflow-schema.ts";
import type { Workflow } from "../folds/workflows.ts";
import { getBlob } from "../ledger/blobs.ts";

const charterSchema = z.object({
  request: z.string(),
  /** Each with its bot. */
  phases: z.array(phaseSchema.extend({ bot: z.string() })),
  /** Unset when hosted bots take every phase. */
  origin: z.object({ repo: z.string(), into: z.string().optional(), base: z.string() }).optional(),
  branch: z.string(),
  /** Its folder under specs/. */
  feature: z.string(),
  /** The constitution and the tech stack. */
  constraints: z.array(z.string()),
  /** The project's linters and tests, if it had any. */
  checks: z.string().optional(),
});

export type Charter = z.infer<typeof charterSchema>;
export type CharterPhase = Charter["phases"][number];

export const charterOf = (dataDir: string, { blob }: Workflow): Charter => charterSchema.parse(getBlob(dataDir, blob));

/** In one pass, so that a request which holds a placeholder stays as it was typed. */
export const filled = (text: string, { request, feature }: Pick<Charter, "request" | "feature">): string =>
  text.replace(/\{\{\s*(request|feature)\s*\}\}/gi, (_, name: string) =>
    name.toLowerCase() === "request" ? request : feature,
  );
