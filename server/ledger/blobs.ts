// Long or private text that a ledger row names by its hash. It lies in data/blobs, for the owner only.
import { join } from "node:path";
import * as z from "zod";
import { ForemanError } from "../errors.ts";
import { readJson } from "../files/json.ts";
import { sha256 } from "../files/names.ts";
import { makePrivateDir, writePrivateJson } from "../files/private.ts";

const blobSchema = z.object({ version: z.literal(1), value: z.unknown() });
const RESTORE = "Restore it from a backup of data/.";

const pathOf = (dataDir: string, hash: string) => join(dataDir, "blobs", `${hash}.json`);

export function putBlob(dataDir: string, value: unknown): string {
  const hash = sha256(JSON.stringify(value));
  makePrivateDir(join(dataDir, "blobs"));
  writePrivateJson(pathOf(dataDir, hash), { version: 1, value });
  return hash;
}

export function getBlob(dataDir: string, hash: string): unknown {
  const path = pathOf(dataDir, hash);
  const { value } = readJson(path, blobSchema, RESTORE);
  if (sha256(JSON.stringify(value ?? null)) === hash) return value;
  throw new ForemanError(`${path} is not what the ledger names`, RESTORE, { exitCode: 1 });
}
