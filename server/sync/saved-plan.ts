// A saved plan is the plan's JSON. Apply takes no write from it: it plans again, and goes on only if nothing differs.
import { existsSync, statSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import { ForemanError, refuse } from "../errors.ts";
import { readJson } from "../files/json.ts";
import { writePrivateJson } from "../files/private.ts";
import { plainDeep } from "../text/plain.ts";
import { assertUnmoved } from "./fingerprints.ts";
import type { Review } from "./review.ts";
import type { PlanView } from "./view.ts";

const savedSchema = z.object({
  version: z.literal(1),
  prune: z.boolean(),
  rebind: z.boolean(),
  changes: z.array(z.unknown()),
  adoptions: z.array(z.unknown()),
  fingerprints: z.object({ files: z.string(), account: z.string(), changes: z.string() }),
});

export type SavedPlan = z.infer<typeof savedSchema>;

const MAKE_ONE = "Make one with `foreman sync plan --out FILE`.";

export function readPlan(path: string): SavedPlan {
  if (!existsSync(path)) throw new ForemanError(`there is no plan at ${path}`, MAKE_ONE);
  return readJson(path, savedSchema, MAKE_ONE);
}

/** Replaces an earlier plan or an empty file, and nothing else. */
export function savePlan(path: string, view: PlanView): void {
  const existing = statSync(path, { throwIfNoEntry: false });
  try {
    if (existing && !(existing.isFile() && existing.size === 0)) readPlan(path);
  } catch (cause) {
    throw new ForemanError(`${path} exists, and is not a plan`, "Name another file.", { exitCode: 1, cause });
  }
  writePrivateJson(path, view);
}

export function assertAsSaved(saved: SavedPlan, { plan, fingerprints }: Review): void {
  assertUnmoved(saved.fingerprints, fingerprints);
  const shown: unknown = JSON.parse(JSON.stringify(plainDeep([plan.changes, plan.adoptions])));
  if (!isDeepStrictEqual([saved.changes, saved.adoptions], shown)) {
    throw refuse(
      "the plan file was edited",
      ["Its changes are not those that the crew files and the account give."],
      `Nothing was changed. ${MAKE_ONE}`,
    );
  }
}
