import { exposureOf } from "../grants/exposure.ts";
import { readGrants } from "../grants/store.ts";
import { renderExposure } from "../terminal/exposure.ts";
import type { Flags } from "./context.ts";
import { openGrants } from "./grants-session.ts";

export async function run(flags: Flags): Promise<number> {
  const { dataDir, now, roster, show } = await openGrants(flags);
  const exposure = exposureOf(readGrants(dataDir), roster, now);
  show({ ...exposure, partial: roster.brokenCrew !== undefined, warnings: roster.problems }, renderExposure);
  return 0;
}
