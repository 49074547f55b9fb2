import { rmSync } from "node:fs";
import { join } from "node:path";
import { Ledger } from "../ledger/ledger.ts";
import { change, leftovers } from "./changes.ts";
import { folderOf, requirePack, withPacks } from "./store.ts";

export interface Removed {
  name: string;
  deleted: string[];
  /** Edited, or named by a crew that stays. */
  kept: string[];
}

export function removePack(root: string, given: string): Promise<Removed> {
  return withPacks(root, async () => {
    const pack = requirePack(root, given);
    const { name, pin } = pack;
    const { deleted, kept } = leftovers(root, pack, new Map());
    await change(root, new Map(), deleted, () =>
      new Ledger(join(root, "data")).append({
        type: "pack-removed",
        pack: name,
        pin,
        deleted: deleted.length,
        kept: kept.length,
      }),
    );
    rmSync(join(root, folderOf(name)), { recursive: true });
    return { name, deleted, kept };
  });
}
