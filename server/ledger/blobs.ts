// Long or private text that a ledger row names by its hash. It lies in data/blobs, for the owner only.
import { existsSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { ForemanError } from "../errors.ts";
import { readJson } from "../files/json.ts";
import { sha256 } from "../files/names.ts";
import { makePrivateDir, writePrivateJson } from "../files/private.ts";

const blobSchema = z.object({ version: z.literal(1), value: z.unknown() });
const RESTORE = "Restore it from a backup of data/.";

const hashOf = (value: unknown) => sha256(JSON.stringify(value ?? null));
const pathOf = (dataDir: string, hash: string) => join(dataDir, "blobs", `${hash}.json`);

export function putBlob(dataDir: string, value: unknown): string {
  const hash = hashOf(value);
  makePrivateDir(join(dataDir, "blobs"));
  writePrivateJson(pathOf(dataDir, hash), { version: 1, value });
  return hash;
}

export function getBlob(dataDir: string, hash: string): unknown {
  const path = pathOf(dataDir, hash);
  if (!existsSync(path)) throw new ForemanError(`${path} is gone`, RESTORE, { exitCode: 1 });
  const { value } = readJson(path, blobSchema, RESTORE);
  if (hashOf(value) === hash) return value;
  throw new ForemanError(`${path} is not what the ledger names`, RESTORE, { exitCode: 1 });
}
