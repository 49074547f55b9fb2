import { join } from "node:path";
import { Ledger } from "../ledger/ledger.ts";
import { iso } from "../model/time.ts";
import { maskSecrets } from "../text/secrets.ts";
import { packOf } from "./layout.ts";
import { type Review, reviewOf } from "./review.ts";
import { parsePackSource } from "./source.ts";
import { findPack, type Pack, packName, saveFiles, savePack, withPacks } from "./store.ts";
import { pinOf } from "./tree.ts";

export interface Added extends Review {
  /** How many of the source's files are no crew and no instructions, and were not kept. */
  leftOut: number;
  /** The pin of another version that had this name. */
  replaces: string | null;
}

const nameFrom = (baseName: string): string =>
  (
    baseName
      .normalize("NFC")
      .slice(0, 64)
      .match(/[\p{L}\p{N}]+(?:[_.-][\p{L}\p{N}]+)*/gu) ?? []
  ).join("-");

/** Fetches, checks and pins a pack. Nothing is written in the workspace until all of it has passed. */
export async function addPack(root: string, from: string, givenName?: string): Promise<Added> {
  const source = parsePackSource(from);
  const name = packName(givenName ?? nameFrom(source.baseName));
  const fetched = await source.fetch();
  const files = await packOf(fetched);
  const pin = pinOf(files);
  return withPacks(root, async () => {
    const earlier = findPack(root, name);
    const shown = maskSecrets(source.shown);
    const pack: Pack = {
      version: 1,
      name,
      source: shown,
      pin,
      addedAt: iso(Date.now()),
      deployed: earlier?.deployed ?? null,
      begun: earlier?.begun,
    };
    await new Ledger(join(root, "data")).append({
      type: "pack-added",
      pack: name,
      source: shown,
      pin,
      files: files.size,
    });
    saveFiles(root, name, files);
    savePack(root, pack);
    const replaces = earlier && earlier.pin !== pin ? earlier.pin : null;
    return { ...reviewOf(root, pack), leftOut: Math.max(0, fetched.size - files.size), replaces };
  });
}
