import { createHash } from "node:crypto";

const MAX_LENGTH = 120;

export const sha256 = (data: string | Uint8Array): string => createHash("sha256").update(data).digest("hex");

/** A file name of its own for any id, also where the file system ignores letter case. */
export function fileNameOf(id: string): string {
  if (id.length <= MAX_LENGTH && /^[a-z0-9_-]+$/.test(id)) return id;
  return `${id.replace(/[^\w-]/g, "_").slice(0, 60)}~${sha256(id).slice(0, 16)}`;
}
