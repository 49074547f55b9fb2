// What a gate shows lies in a blob, which the fold does not read.
import { type Gate, type Shown, shownSchema } from "../folds/workflows.ts";
import { getBlob } from "../ledger/blobs.ts";

export const shownAt = (dataDir: string, { blob }: Pick<Gate, "blob">): Shown =>
  shownSchema.parse(getBlob(dataDir, blob));
