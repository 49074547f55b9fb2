import { existsSync } from "node:fs";
import { join } from "node:path";
import { type GbotProgram, hasGbot, locateGbot } from "../account/locate.ts";
import { type SourceSpec, isHosted, isLocal } from "../model/settings.ts";
import { SLICES_FOLDER, defaultAppFolder } from "./app-folder.ts";
import { logFolder } from "./local/folders.ts";
import type { LocalSource } from "./local/source.ts";
import type { Reader } from "./reader.ts";

export const HOW_TO_CONNECT =
  "Install gbot, or open the Grok Bot desktop app, or name a source with --source. To look around first, add --demo.";

/** The sources that this machine has. */
export function findSources(): SourceSpec[] {
  const hasApp = existsSync(join(defaultAppFolder(), SLICES_FOLDER));
  const agents = (["claude", "codex"] as const).filter((agent) => existsSync(logFolder(agent)));
  return [...(hasGbot() ? ["gbot" as const] : []), ...(hasApp ? ["app" as const] : []), ...agents].map((kind) => ({
    kind,
  }));
}

/** Each kind loads only when it is used. */
async function readerFor({ kind, path }: SourceSpec, simulated: GbotProgram | undefined): Promise<Reader> {
  if (kind === "app") return (await import("./app.ts")).appReader(path ?? defaultAppFolder());
  if (kind === "capture") return (await import("./capture.ts")).captureReader(path ?? process.cwd());
  return (await import("./gbot.ts")).gbotReader(() => simulated ?? locateGbot(), { fixture: simulated !== undefined });
}

export async function readersFor(specs: SourceSpec[], simulated?: GbotProgram): Promise<Reader[]> {
  const readers = await Promise.all(
    specs.filter(({ kind }) => isHosted(kind)).map((spec) => readerFor(spec, simulated)),
  );
  return [...new Map(readers.map((reader) => [reader.key, reader])).values()];
}

export async function localsFor(specs: SourceSpec[], dataDir: string): Promise<LocalSource[]> {
  const folders = new Map(
    specs.flatMap(({ kind, path }) => (isLocal(kind) ? [[logFolder(kind, path), kind] as const] : [])),
  );
  if (folders.size === 0) return [];
  const { LocalSource } = await import("./local/source.ts");
  return [...folders].map(([folder, kind]) => new LocalSource(kind, folder, dataDir));
}
