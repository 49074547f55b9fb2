import { editedFiles, listPacks, pinnedFiles, stateOf } from "./store.ts";

export interface Summary {
  name: string;
  state: ReturnType<typeof stateOf>;
  pin: string;
  source: string;
  addedAt: string;
  /** Whether the stored files still match the pin. */
  intact: boolean;
  /** The version in crews/, which may be an earlier one. */
  deployedPin: string | null;
  edited: string[];
}

export const summariesOf = (root: string): Summary[] =>
  listPacks(root).map((pack) => ({
    name: pack.name,
    state: stateOf(pack),
    pin: pack.pin,
    source: pack.source,
    addedAt: pack.addedAt,
    intact: pinnedFiles(root, pack) !== undefined,
    deployedPin: pack.deployed?.pin ?? null,
    edited: editedFiles(root, pack),
  }));
